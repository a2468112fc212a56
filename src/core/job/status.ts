import type { Decision } from '../decision.ts';
import { hasSlot, limitOn } from '../model/admit.ts';
import type { State } from '../state.ts';
import { workerWait } from '../worker/place.ts';
import type { Job, JobStatus } from './job.ts';
import { lineUp } from './line.ts';
import { showJob } from './thread.ts';

/** How every job that has not ended stands. */
export function statuses(state: State, now: number): Map<string, JobStatus> {
  const waits = new Map(lineUp(state).jobs.map(({ job, wait }) => [job.id, wait]));
  const full = !hasSlot(state);
  const statusOf = (job: Job): JobStatus => {
    if (job.stopping) return { is: 'stopping' };
    if (job.run?.stalled) return { is: 'stalled' };
    if (job.phase !== 'queued') return { is: job.phase };
    return {
      is: 'queued',
      wait: waits.get(job.id) ??
        workerWait(state, job) ??
        (full ? undefined : limitOn(state, job, now)) ?? { for: 'slot' },
    };
  };
  return new Map(state.jobs.values().map((job) => [job.id, statusOf(job)]));
}

/** A job is shown from its start, or from when it is among the next few in line for a lock, or has no worker. */
const SHOWN_PLACES = 3;
/** Of the jobs that have not started, only so many are: a reply in the main channel waits behind their threads. */
const SHOWN_WAITING = 8;

/** Keeps each job's thread true to how it stands. */
export function showJobs(d: Decision): void {
  if (d.state.jobs.size === 0) return;
  let waiting = 0;
  for (const [id, status] of statuses(d.state, d.now)) {
    const job = d.state.jobs.get(id);
    if (!job) continue;
    const inLine = status.is === 'queued' && status.wait.for === 'lock' && status.wait.place <= SHOWN_PLACES;
    const isStranded = status.is === 'queued' && status.wait.for === 'worker' && !status.wait.busy;
    const isNext = (inLine || isStranded) && waiting++ < SHOWN_WAITING;
    if (job.holding || isNext || job.posts.head !== undefined) showJob(d, job, status);
  }
}
