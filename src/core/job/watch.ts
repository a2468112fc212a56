import type { Decision } from '../decision.ts';
import { noteTrouble } from '../oversight/health.ts';
import type { State } from '../state.ts';
import { MINUTE } from '../time.ts';
import type { Job } from './job.ts';
import { stopTree } from './stop.ts';

const STALL_MS = 10 * MINUTE;

/** When a run is shown as stalled, and when it is ended. Only time spent running counts. */
export function deadlinesOf({ settings }: State, { run, spent, stopping }: Job): { stall?: number; end?: number } {
  if (!run || stopping) return {};
  const allowed = settings.limits.jobMinutes * MINUTE;
  return {
    stall: run.stalled ? undefined : (run.seenAt ?? run.startedAt) + Math.min(STALL_MS, allowed / 2),
    end: run.startedAt + allowed - spent.ms,
  };
}

/** Stops the runs that are out of time, and notes those that have gone quiet. */
export function watchRuns(d: Decision): void {
  for (const job of d.state.jobs.values()) {
    const { stall = Infinity, end: last = Infinity } = deadlinesOf(d.state, job);
    if (d.now >= last) stopTree(d, job.id, { as: 'failed', why: 'time' });
    else if (d.now >= stall) {
      d.record({ type: 'job.stalled', job: job.id });
      noteTrouble(d, { kind: 'stall', who: job.id, detail: job.prompt }, job.cause);
    }
  }
}
