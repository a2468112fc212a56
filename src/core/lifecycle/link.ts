import type { State } from '../state.ts';

/** How long work waits, after a start, for a surface that can't be reached and may hold a "stop". */
const GRACE_MS = 20_000;

/** When work goes on without the surface, if it has not been caught up on since the start. */
export const graceEnds = ({ link, caughtUp, bootedAt }: State): number | undefined =>
  link === 'down' && !caughtUp ? bootedAt + GRACE_MS : undefined;

/** Whether anything new may start. What owners wrote while Banto was away is heard first. */
export const mayWork = (state: State, now: number): boolean =>
  state.link === 'live' || (state.link === 'down' && now >= (graceEnds(state) ?? now));
