import type { Decision } from '../decision.ts';
import { charge } from '../model/budget.ts';
import { card } from '../post/outbox.ts';
import { brief } from './mail.ts';
import { stopTree } from './stop.ts';

/** A job that this many restarts have interrupted waits for the owner, in case it is their cause. */
const INTERRUPTIONS = 3;

const GO_ON =
  'Your last run was interrupted. Your files are as you left them. Look at what is done, and carry on from there.';

/** Tells a job, once, that its last run was cut short. */
export function goOn(d: Decision, job: string): void {
  if (!d.state.jobs.get(job)?.mail.some(({ text }) => text === GO_ON)) brief(d, job, GO_ON);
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
