import type { Done } from '../chore/chore.ts';
import { tell } from '../conversation/tell.ts';
import type { Decision } from '../decision.ts';
import { post } from '../post/outbox.ts';
import type { Room } from '../post/room.ts';
import type { State } from '../state.ts';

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
  if (found)
    d.owe(found.keys ? { kind: 'undo', what, keys: found.keys, room } : { kind: 'unpatch', patch: what, room });
}

export function undone(d: Decision, { chore: { what, room }, result }: Done<'undo'>): void {
  post(d, room, { kind: 'undone', what, result }, 'silent');
  const origin = d.state.pastJobs.get(what)?.origin;
  const { restored, removed, skipped } = result;
  if (origin)
    tell(
      d,
      origin,
      `The owner undid job ${what}: ${restored.length} files restored, ${removed.length} removed, ${skipped.length} left as they had changed since.`,
    );
}
