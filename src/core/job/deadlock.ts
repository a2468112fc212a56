import type { Decision } from '../decision.ts';
import type { State } from '../state.ts';
import { end } from './end.ts';
import type { Job } from './job.ts';
import { lineUp } from './line.ts';

/** A child that waits, through other jobs, for itself. That takes a scope wider than its parent's, or an `after`. */
function deadlocked(state: State): Job | undefined {
  if (!state.jobs.values().some(({ phase, ancestors }) => phase === 'queued' && ancestors.length > 0)) return undefined;
  const line = lineUp(state).jobs;
  const waitsFor = new Map(line.map(({ job, behind }) => [job.id, [...behind]]));
  for (const { id, ancestors } of state.jobs.values()) {
    const parent = ancestors.at(-1);
    if (parent !== undefined) waitsFor.set(parent, [...(waitsFor.get(parent) ?? []), id]);
  }
  return line.findLast(({ job, behind }) => {
    if (job.ancestors.length === 0) return false;
    const reached = new Set(behind);
    for (const id of reached) for (const next of waitsFor.get(id) ?? []) reached.add(next);
    return reached.has(job.id);
  })?.job;
}

/** Ends children that could only wait for ever, so that their parents can go on. */
export function breakDeadlocks(d: Decision): void {
  for (let job = deadlocked(d.state); job; job = deadlocked(d.state)) end(d, job.id, { as: 'failed', why: 'deadlock' });
}
