import type { Refusal } from '../../core/job/verdict.ts';
import { loadDirect, lookDirect } from '../disk/direct.ts';
import { each } from '../disk/pace.ts';
import { except, hashOf } from '../disk/regular.ts';
import { ancestors, createFootprint } from '../paths.ts';
import { inTree, keyOf, type Site } from '../site.ts';
import type { Deleted, Difference, Refused } from '../stage/compare.ts';
import { type Grants, mayEdit } from '../stage/grants.ts';
import { identityOf, stageParts } from '../stage/manifest.ts';
import { release } from '../stage/mount-points.ts';
import { stepId } from './earlier.ts';
import type { Ledger } from './ledger.ts';
import { remove, restore } from './put.ts';
import type { Step } from './step.ts';
import type { Row } from './verdict.ts';

/** One publication under way. */
export type Publishing = { site: Site; key: string; ledger: Ledger; grants: Grants };

const deleteFile = ({ site, ledger }: Publishing, { path, to, base }: Deleted): Promise<Step> =>
  ledger.once(stepId('delete', path), to, remove(site, ledger, to, base));

/**
 * Does the deletions that make way for a new file, such as that of a file which gives its name to a folder. The rest
 * wait for the new files, so that a move which stops half way leaves the file in the workspace.
 */
export async function makeWay(work: Publishing, found: Difference): Promise<Map<Deleted, Step>> {
  const done = new Map<Deleted, Step>();
  if (found.deleted.length === 0) return done;
  const written = createFootprint();
  await each(found.written, ({ to }) => written.add(keyOf(work.site, to)));
  await each(found.deleted, async (file) => {
    if (written.overlaps(keyOf(work.site, file.to))) done.set(file, await deleteFile(work, file));
  });
  await removeFolders(work, [...done.keys()]);
  return done;
}

/** Does the remaining deletions. A file that the job moved to a `refused` place stays, or comes back if it made way. */
export async function finishDeletions(
  work: Publishing,
  files: Deleted[],
  done: Map<Deleted, Step>,
  refused: Refused[],
): Promise<Row[]> {
  const { site, ledger } = work;
  const refusals = await refusalsByContent(files, refused);
  const rows: Row[] = [];
  await each(files, async (file) => {
    const row = { path: file.to, claimed: false };
    const why = refusals.get(identityOf(file.stamp)) ?? refusals.get(file.base);
    const step = done.get(file) ?? (why ? ({ op: 'refuse', why } as const) : await deleteFile(work, file));
    if (step.op === 'refuse') return void rows.push({ ...row, status: 'refused', why: step.why });
    if (why && step.op === 'delete') {
      const back = await ledger.once(stepId('restore', file.path), file.to, restore(site, ledger, step, 'beside'));
      if (back.op !== 'refuse') return void rows.push({ ...row, at: back.path, status: 'refused', why });
    }
    rows.push({ ...row, status: step.op === 'left' ? 'kept' : 'deleted' });
  });
  await removeFolders(work, files);
  return rows;
}

/** Why each refused file was refused, by its identity and, where it could be a copy of a deleted one, by its hash. */
async function refusalsByContent(deleted: Deleted[], refused: Refused[]): Promise<Map<string, Refusal>> {
  const refusals = new Map<string, Refusal>();
  if (deleted.length === 0) return refusals;
  const sizes = new Set(deleted.map(({ stamp }) => stamp.size));
  await each(refused, async ({ staged, why }) => {
    const stats = staged && lookDirect(staged);
    if (!stats) return;
    refusals.set(identityOf(stats), why);
    if (stats.size === 0 || !sizes.has(stats.size)) return;
    try {
      refusals.set(await hashOf(loadDirect(staged)), why);
    } catch (error) {
      except('EACCES')(error);
    }
  });
  return refusals;
}

/** Removes the folders that held these files, where the job removed them too and they are empty. */
async function removeFolders({ site, key, grants }: Publishing, files: Deleted[]): Promise<void> {
  const { tree } = stageParts(site, key);
  const above = new Set<string>();
  await each(files, ({ path }) => ancestors(path).forEach((folder) => above.add(folder)));
  const removed: string[] = [];
  await each([...above], (folder) => {
    if (mayEdit(grants, folder) && !lookDirect(inTree(site, tree, folder))?.isDirectory()) removed.push(folder);
  });
  if (removed.length > 0) await release(site, key, removed);
}
