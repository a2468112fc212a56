import type { Decision } from '../decision.ts';
import type { InputOf } from '../input.ts';
import { CENT, charge, leftForJob } from '../model/budget.ts';
import { noteOutcome } from '../model/outage.ts';
import type { Failure } from '../model/outcome.ts';
import { noteTrouble } from '../oversight/health.ts';
import { card, post } from '../post/outbox.ts';
import type { State } from '../state.ts';
import { gist } from '../text.ts';
import { MINUTE } from '../time.ts';
import { end } from './end.ts';
import type { Job, JobRun } from './job.ts';
import { brief } from './mail.ts';
import { takeReport } from './report.ts';
import { stopTree } from './stop.ts';
import { showJob } from './thread.ts';
import type { Verdict } from './verdict.ts';

const STALL_MS = 10 * MINUTE;
/** A job that this many restarts have interrupted waits for the owner, in case it is their cause. */
const INTERRUPTIONS = 3;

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

/** Tells the owner of attempts on files that were not the job's, unless a look at the same stage already has. */
export function reportTrespasses(
  d: Decision,
  job: string,
  { trespasses, trespassCount: count }: Pick<Verdict, 'trespasses' | 'trespassCount'>,
): void {
  if (count <= (d.state.jobs.get(job)?.trespassed ?? 0)) return;
  d.record({ type: 'job.trespassed', job, count });
  post(d, 'main', { kind: 'trespass', job, trespasses, count }, 'ping');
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
  fail(d, job, input.run, outcome.failure, outcome.usage.contextTokens);
}

const GO_ON =
  'Your last run was interrupted. Your files are as you left them. Look at what is done, and carry on from there.';

function goOn(d: Decision, job: string): void {
  if (!d.state.jobs.get(job)?.mail.some(({ text }) => text === GO_ON)) brief(d, job, GO_ON);
}

function fail(d: Decision, job: Job, raw: string, failure: Failure, contextTokens: number): void {
  const activity = {
    at: d.now,
    raw,
    job: job.id,
    contextTokens,
    declared: [],
    deeds: [],
    fault: { kind: 'failure' as const, failure },
  };
  d.record({ type: 'activity.logged', agent: job.soul, activity, first: false });
  const why = failure.kind === 'budget' ? 'budget' : failure.kind === 'context-too-long' ? 'context' : 'error';
  end(d, job.id, { as: 'failed', why, detail: gist(failure.detail, 400) });
}

/** At start-up no process is left, except on workers. An attempt never starts twice, so what ran here goes on as a new one. */
export function resumeInterrupted(d: Decision): void {
  for (const { id, run, soul, scope, stopping, setbacks } of d.state.jobs.values()) {
    if (!run) continue;
    if (scope.on !== undefined) {
      d.record({ type: 'run.rejoined', job: id, at: d.now });
      continue;
    }
    charge(d, soul, {}, id);
    d.record({ type: 'job.ran', job: id, usd: 0, ms: (run.seenAt ?? run.startedAt) - run.startedAt, answered: false });
    if (stopping) continue;
    d.record({ type: 'job.interrupted', job: id });
    goOn(d, id);
    const { network, resources } = scope;
    if (!network && resources.length === 0 && setbacks.interruptions + 1 < INTERRUPTIONS) continue;
    d.record({ type: 'job.moved', job: id, phase: 'paused' });
    card(d, { kind: 'resume', job: id, network, resources });
  }
}

export function answerResume(d: Decision, job: string, yes: boolean): void {
  if (d.state.jobs.get(job)?.phase !== 'paused') return;
  if (yes) d.record({ type: 'job.moved', job, phase: 'queued' });
  else stopTree(d, job, { as: 'stopped', by: 'owner' });
}

/** When a run is shown as stalled, and when it is ended. Only time spent running counts. */
export function deadlinesOf({ settings }: State, { run, spent, stopping }: Job): { stall?: number; end?: number } {
  if (!run || stopping) return {};
  const allowed = settings.limits.jobMinutes * MINUTE;
  return {
    stall: run.stalled ? undefined : (run.seenAt ?? run.startedAt) + Math.min(STALL_MS, allowed / 2),
    end: run.startedAt + allowed - spent.ms,
  };
}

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
