import type { Done } from '../chore/chore.ts';
import { tell } from '../conversation/tell.ts';
import type { Decision } from '../decision.ts';
import { post } from '../post/outbox.ts';
import type { Room } from '../post/room.ts';
import type { State } from '../state.ts';
import { pastJob } from './find.ts';
import type { Ending } from './job.ts';
import { showJob } from './thread.ts';

/** What `/undo` can take back, the latest of each kind first: soul patches, ended jobs, and files that a Brain replaced by a card. */
export function undoable(state: State): Map<string, { keys?: string[] }> {
  const patches = [...state.patches.values()]
    .filter((patch) => patch.state === 'applied')
    .map(({ id }) => [id, {}] as const);
  const jobs = [...state.pastJobs.values()].filter(({ id, published }) => published.length > 0 && !state.jobs.has(id));
  const files = [...state.posts.values()].flatMap(({ notice }) =>
    notice.kind === 'replaced' && notice.result.outcome === 'done' ? [notice.key] : [],
  );
  return new Map<string, { keys?: string[] }>([
    ...patches.reverse(),
    ...jobs.reverse().map(({ id, published }) => [id, { keys: published }] as const),
    ...files.reverse().map((key) => [key, { keys: [key] }] as const),
  ]);
}

export function undo(d: Decision, what: string, room: Room): void {
  const found = undoable(d.state).get(what);
  const isUnderWay = d.state.chores
    .values()
    .some(
      (chore) => (chore.kind === 'undo' && chore.what === what) || (chore.kind === 'unpatch' && chore.patch === what),
    );
  if (found && !isUnderWay)
    d.owe(found.keys ? { kind: 'undo', what, keys: found.keys, room } : { kind: 'unpatch', patch: what, room });
}

/** A job whose files were taken back no longer stands as verified: not for people, for agents, or for an `after`. */
export function undone(d: Decision, { chore: { what, room }, result }: Done<'undo'>): void {
  const job = pastJob(d.state, what);
  const { restored, removed, skipped } = result;
  const repo = job?.scope.repo?.path;
  post(d, room, { kind: 'undone', what, result, repo }, 'silent');
  if (!job || restored.length + removed.length === 0) return;
  const ending: Ending = { as: 'undone', partly: skipped.length > 0 || repo !== undefined };
  const files = job.files.filter((path) => skipped.includes(path));
  // What was skipped can be undone again, once the later work is gone.
  d.record({
    type: 'job.undone',
    job: what,
    left: { ending, files, published: skipped.length > 0 ? job.published : [] },
  });
  showJob(d, job, { is: 'ended', ending });
  tell(
    d,
    job.origin,
    `The owner undid job ${what}: ${restored.length} files restored, ${removed.length} removed, ${skipped.length} left as they had changed since.`,
  );
}
