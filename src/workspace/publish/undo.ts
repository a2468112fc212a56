import type { Undone } from '../../core/job/verdict.ts';
import { lookDirect } from '../disk/direct.ts';
import { each } from '../disk/pace.ts';
import { loadRecord } from '../disk/records.ts';
import { ancestors } from '../paths.ts';
import { shelved, type Site, spell } from '../site.ts';
import { release } from '../stage/mount-points.ts';
import { unappend } from './append.ts';
import { type Publication, publicationFile } from './earlier.ts';
import { type Ledger, stepsOf, withLedger } from './ledger.ts';
import { put, remove } from './put.ts';
import type { Attempt, Step } from './step.ts';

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

  await withLedger(site, `${key}.undo`, async (ledger) => {
    const takeBack = async ([id, step]: [string, Step]) => {
      const attempt = opposite(site, ledger, step);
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

function opposite(site: Site, ledger: Ledger, step: Step): Attempt | undefined {
  switch (step.op) {
    case 'create':
      return remove(site, ledger, step.path, step.hash);
    case 'append':
      return unappend(site, ledger, step);
    case 'replace':
    case 'delete':
      return put(site, ledger, {
        path: step.path,
        source: step.old,
        mode: lookDirect(step.old)?.mode,
        replaces: (hash) => hash === (step.op === 'replace' ? step.hash : undefined),
        otherwise: 'leave',
        restoring: true,
      });
    default:
      return undefined;
  }
}
