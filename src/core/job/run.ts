import type { Decision } from '../decision.ts';
import type { InputOf } from '../input.ts';
import { CENT, charge, leftForJob } from '../model/budget.ts';
import { noteOutcome } from '../model/outage.ts';
import { logFailure } from '../oversight/activity.ts';
import type { State } from '../state.ts';
import { gist } from '../text.ts';
import { end } from './end.ts';
import type { Job, JobRun } from './job.ts';
import { takeReport } from './report.ts';
import { goOn } from './resume.ts';
import { showJob } from './thread.ts';
import { reportTrespasses } from './trespass.ts';

/** The job of which that is the current run. */
function running(state: State, { job: id, run }: { job: string; run: string }): (Job & { run: JobRun }) | undefined {
  const job = state.jobs.get(id);
  return job?.run?.id === run ? { ...job, run: job.run } : undefined;
}

export function progressed(d: Decision, input: InputOf<'progressed'>): void {
  const job = running(d.state, input);
  if (!job || job.stopping) return;
  d.record({ type: 'job.seen', job: job.id, at: d.now });
  showJob(d, job, { is: 'running' }, { steps: input.steps, doing: gist(input.doing, 120) });
}

export function steered(d: Decision, input: InputOf<'steered'>): void {
  if (!running(d.state, input)) return;
  d.record(
    input.taken
      ? { type: 'job.steered', job: input.job, items: input.items }
      : { type: 'job.deafened', job: input.job },
  );
}

/** A run's whole process tree is gone. */
export function ran(d: Decision, input: InputOf<'ran'>): void {
  const job = running(d.state, input);
  if (!job) return;
  const { outcome } = input;
  charge(d, job.soul, outcome.usage, job.id);
  d.record({
    type: 'job.ran',
    job: job.id,
    usd: outcome.usage.usd ?? 0,
    ms: d.now - job.run.startedAt,
    answered: outcome.ok,
  });
  const held = noteOutcome(d, job.soul, outcome, job.scope.on);
  reportTrespasses(d, job.id, input);
  if (job.stopping) return;
  if (outcome.ok) return takeReport(d, job.id, job.run.id, outcome);

  // A run can also be cut short by what was left of the day's budget, which is no fault of the job's.
  const dayRanOut =
    outcome.failure.kind === 'budget' && leftForJob(d.state, job) - (outcome.usage.usd ?? Infinity) >= CENT;
  if (held || dayRanOut) return goOn(d, job.id);
  logFailure(d, job.soul, input.run, outcome, job.id);
  const { kind, detail } = outcome.failure;
  const why = kind === 'budget' ? 'budget' : kind === 'context-too-long' ? 'context' : 'error';
  end(d, job.id, { as: 'failed', why, detail: gist(detail, 400) });
}
