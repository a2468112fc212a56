import type { Undone } from '../../core/job/verdict.ts';
import { each } from '../disk/pace.ts';
import { loadRecord } from '../disk/records.ts';
import { hashAt, look } from '../disk/regular.ts';
import { ancestors, createFootprint } from '../paths.ts';
import { keyOf, shelved, type Site, spell } from '../site.ts';
import { release } from '../stage/mount-points.ts';
import { unappend } from './append.ts';
import { type Publication, publicationFile } from './earlier.ts';
import { type Ledger, stepsOf, withLedger } from './ledger.ts';
import { remove, restore } from './put.ts';
import { type Attempt, type Step, wayTo } from './step.ts';

type Outcomes = Map<string, keyof Undone>;

/** Takes back publications or `write` calls, the last first, without overwriting later work. */
export async function undo(site: Site, keys: string[]): Promise<Undone> {
  const outcomes: Outcomes = new Map();
  for (const key of keys.toReversed()) {
    await site.lock(shelved(site, 'stages', key), () => undoOne(site, key, outcomes));
  }
  const undone: Undone = { restored: [], removed: [], skipped: [] };
  await each([...outcomes], ([path, outcome]) => void undone[outcome].push(spell(site, path)));
  return { restored: undone.restored.sort(), removed: undone.removed.sort(), skipped: undone.skipped.sort() };
}

async function undoOne(site: Site, key: string, outcomes: Outcomes): Promise<void> {
  const steps = [...(await stepsOf(site, key))].reverse();
  if (steps.length === 0) return;
  const spare = (await loadRecord<Publication>(publicationFile(site, key)))?.spare ?? [];
  const made = new Set([...spare, ...steps.flatMap(([, step]) => ('made' in step && step.made ? [step.made] : []))]);
  const emptied = new Set<string>();
  const deletions = steps.filter(([, step]) => step.op === 'delete');
  const others = steps.filter(([, step]) => step.op !== 'delete');
  const stranded = await strandedVersions(
    site,
    steps.map(([, step]) => step),
  );

  await withLedger(site, `${key}.undo`, async (ledger) => {
    const takeBack = async ([id, step]: [string, Step]) => {
      const attempt = opposite(site, ledger, step, stranded);
      if (!attempt) return;
      // What was skipped is tried again, as the later work may have been undone since.
      const skipped = ({ op }: Step) => op === 'left' || op === 'refuse';
      const result = await ledger.once(id, step.path, attempt, skipped);
      const gone = step.op === 'create' || (step.op === 'append' && step.fresh);
      outcomes.set(step.path, skipped(result) ? 'skipped' : gone ? 'removed' : 'restored');
      if (!gone) return;
      const folders = ancestors(step.path);
      const outermost = folders.findLastIndex((folder) => made.has(folder));
      for (const folder of folders.slice(0, outermost + 1)) emptied.add(folder);
    };
    // One file's steps reach its lock in the order of this list. A deleted file may need its name back, so it is last.
    await each(others, takeBack);
    await release(site, `${key}.undo`, [...emptied]);
    await each(deletions, takeBack);
  });
}

/** The hashes of the deleted files that cannot come back, because later work has their place. */
async function strandedVersions(site: Site, steps: Step[]): Promise<Set<string>> {
  const created = createFootprint();
  await each(steps, (step) => {
    if (step.op === 'create') created.add(keyOf(site, step.path));
  });
  const stranded = new Set<string>();
  await each(steps, async (step) => {
    if (step.op !== 'delete' || created.overlaps(keyOf(site, step.path))) return;
    if (await isTaken(site, step).catch(() => true)) stranded.add(step.base);
  });
  return stranded;
}

async function isTaken(site: Site, { path, base }: Step & { op: 'delete' }): Promise<boolean> {
  if ((await wayTo(site, path)).why) return true;
  return (await look(path)) !== undefined && (await hashAt(path)) !== base;
}

function opposite(site: Site, ledger: Ledger, step: Step, stranded: Set<string>): Attempt | undefined {
  // A file that was moved here and cannot go back would otherwise be in neither place.
  if ((step.op === 'create' || step.op === 'replace') && stranded.has(step.hash)) {
    return async () => ({ op: 'left', path: step.path, hash: step.hash });
  }
  switch (step.op) {
    case 'create':
      return remove(site, ledger, step.path, step.hash);
    case 'append':
      return unappend(site, ledger, step);
    case 'replace':
    case 'delete':
      return restore(site, ledger, step, 'leave');
    default:
      return undefined;
  }
}
