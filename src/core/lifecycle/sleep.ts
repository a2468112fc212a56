import type { Decision } from '../decision.ts';
import type { InputOf } from '../input.ts';
import { runningJobs } from '../job/find.ts';
import { MINUTE } from '../time.ts';

/** Timers stand still while the machine sleeps, so a long wait looks at the clock again this often. */
export const LONGEST_TICK = MINUTE;

/** Every model run has a deadline, and so a tick. A silence that one lived through was a sleep, and is not held against it. */
export function woke(d: Decision, { ms }: InputOf<'woke'>): void {
  const jobs = runningJobs(d.state).map(({ id }) => id);
  const conversations = [...d.state.conversations].filter(([, { turn }]) => turn?.run).map(([key]) => key);
  if (jobs.length + conversations.length > 0) d.record({ type: 'slept', ms, jobs, conversations });
}
