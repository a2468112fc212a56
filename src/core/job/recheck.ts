import { tell } from '../conversation/tell.ts';
import type { Decision } from '../decision.ts';
import { card, post } from '../post/outbox.ts';
import { quote } from '../text.ts';
import type { Job } from './job.ts';
import { roomOf } from './mail.ts';
import { speak } from './speak.ts';

/** A failure seen in company may be the company's doing, so the job is checked again alone, once. */
export function suspect(d: Decision, job: Job, reason: string): void {
  const { id, scope, origin, cause } = job;
  const asks = scope.network || scope.resources.length > 0;
  const next = asks
    ? 'The owner is being asked whether to check it again alone.'
    : 'It will now be checked again alone.';
  tell(
    d,
    origin,
    `Job ${id} says that it is blocked. That is suspect, because other jobs ran beside it: do not take it as true yet. ${next} Its claim:\n${quote(reason)}`,
    cause,
  );
  if (!asks) return isolate(d, id);
  d.record({ type: 'job.moved', job: id, phase: 'paused' });
  card(d, { kind: 'recheck', job: id, reason });
}

function isolate(d: Decision, id: string): void {
  const job = d.state.jobs.get(id);
  post(d, roomOf(d.state, id), { kind: 'suspect', job: id, reason: job?.report?.actions.blocked ?? '' }, 'silent');
  speak(d, id, []);
  d.record({ type: 'job.isolated', job: id });
}

export function answerRecheck(d: Decision, job: string, yes: boolean): void {
  if (d.state.jobs.get(job)?.phase !== 'paused') return;
  if (yes) isolate(d, job);
  else d.record({ type: 'job.moved', job, phase: 'publishing' });
}
