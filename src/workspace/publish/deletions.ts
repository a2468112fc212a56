import type { Refusal } from '../../core/job/verdict.ts';
import { loadDirect, lookDirect } from '../disk/direct.ts';
import { each } from '../disk/pace.ts';
import { except, hashOf } from '../disk/regular.ts';
import { ancestors } from '../paths.ts';
import { inTree, keyOf, type Site } from '../site.ts';
import type { Deleted, Difference, Refused } from '../stage/compare.ts';
import { type Grants, mayEdit } from '../stage/grants.ts';
import { identityOf } from '../stage/manifest.ts';
import { stepId } from './earlier.ts';
import type { Ledger } from './ledger.ts';
import { remove } from './put.ts';
import type { Row } from './verdict.ts';

/**
 * Parts the deletions that make way for a new file, such as a file that gives its name to a folder, from the rest.
 * The rest go after the new files, so that a move which stops half way leaves the file in the workspace.
 */
export async function orderDeletions(site: Site, found: Difference): Promise<{ first: Deleted[]; last: Deleted[] }> {
  const order = { first: [] as Deleted[], last: [] as Deleted[] };
  if (found.deleted.length === 0) return order;
  const [files, folders] = [new Set<string>(), new Set<string>()];
  await each(found.written, ({ to }) => {
    const key = keyOf(site, to);
    files.add(key);
    for (const folder of ancestors(key)) folders.add(folder);
  });
  await each(found.deleted, (file) => {
    const key = keyOf(site, file.to);
    const inTheWay = folders.has(key) || [key, ...ancestors(key)].some((path) => files.has(path));
    order[inTheWay ? 'first' : 'last'].push(file);
  });
  return order;
}

/** Deletes files, except those that the job moved to a place that was refused. */
export async function deleteFiles(site: Site, ledger: Ledger, files: Deleted[], refused: Refused[]): Promise<Row[]> {
  const refusals = await refusalsByContent(files, refused);
  const rows: Row[] = [];
  await each(files, async ({ path, to, base, stamp }) => {
    const why = refusals.get(identityOf(stamp)) ?? refusals.get(base);
    const step = why
      ? ({ op: 'refuse', why } as const)
      : await ledger.once(stepId('delete', path), to, remove(site, ledger, to, base));
    if (step.op === 'refuse') rows.push({ path: to, status: 'refused', claimed: false, why: step.why });
    else rows.push({ path: to, status: step.op === 'left' ? 'kept' : 'deleted', claimed: false });
  });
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

/** The folders that held these deleted files, and that the job removed too. */
export async function removedFolders(site: Site, tree: string, grants: Grants, files: Deleted[]): Promise<string[]> {
  const above = new Set<string>();
  await each(files, ({ path }) => ancestors(path).forEach((folder) => above.add(folder)));
  const removed: string[] = [];
  await each([...above], (folder) => {
    if (mayEdit(grants, folder) && !lookDirect(inTree(site, tree, folder))?.isDirectory()) removed.push(folder);
  });
  return removed;
}
