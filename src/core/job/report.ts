import { type Deed, refused } from '../conversation/deed.ts';
import { tell } from '../conversation/tell.ts';
import type { Decision } from '../decision.ts';
import { caveats, followUp } from '../mismatch/alert.ts';
import { knownTo, review } from '../mismatch/review.ts';
import type { Outcome } from '../model/outcome.ts';
import { relay } from '../oversight/relay.ts';
import { draft } from '../plan/draft.ts';
import { card, post } from '../post/outbox.ts';
import { describeObjection } from '../prompts/turn.ts';
import { declared } from '../reply/actions.ts';
import { quote } from '../text.ts';
import type { Job } from './job.ts';
import { brief, roomOf } from './mail.ts';

const AGAIN = 'None of the actions of your last reply have run. When you have finished, give your whole report again.';

/** Reviews a job's reply, and sends it on: back to the job, to the owner, to a second attempt, or to be published. */
export function takeReport(
  d: Decision,
  id: string,
  raw: string,
  { text, denied, usage }: Extract<Outcome, { ok: true }>,
): void {
  const job = d.state.jobs.get(id);
  if (!job) return;
  const { again, ...reviewed } = review(text, 'job', knownTo(d.state, job.soul, id), job.objections);
  const { actions, objection } = reviewed;
  const { contextTokens } = usage;

  if (again || job.mail.length > 0) {
    const activity = {
      at: d.now,
      raw,
      job: id,
      contextTokens,
      declared: declared(actions),
      deeds: [],
      fault: objection,
    };
    d.record({ type: 'activity.logged', agent: job.soul, activity, first: job.objections.length === 0 });
    if (!again || !objection) return brief(d, id, AGAIN);
    d.record({ type: 'job.corrected', job: id, objection });
    return brief(d, id, describeObjection(objection));
  }

  const spawns = actions.spawn && actions.ask === undefined && actions.blocked === undefined;
  const drafted = spawns ? draft(d.state, actions.spawn ?? [], job) : undefined;
  d.record({
    type: 'job.reported',
    job: id,
    report: { ...reviewed, raw, at: d.now, contextTokens, drafted, denied, earlier: job.objections },
  });

  if (actions.ask !== undefined) ask(d, id, actions.ask);
  else if (actions.blocked !== undefined && job.company && !job.alone) suspect(d, job, actions.blocked);
  else d.record({ type: 'job.moved', job: id, phase: 'publishing' });
}

/** Sends a report's messages, and posts its prose with the receipt. `done` has what its other actions did. */
export function speak(d: Decision, id: string, done: Deed[], order = d.state.serial): Deed[] {
  const job = d.state.jobs.get(id);
  if (!job?.report) return done;
  const { report, soul: agent, origin: address, cause } = job;
  const { raw, contextTokens, actions, objection, earlier } = report;
  const room = roomOf(d.state, id);
  const acted = [...done, ...(job.stopping ? [] : relay(d, { agent, job: id, address, cause }, actions.message ?? []))];
  if (actions.spawn && !report.drafted) acted.push(refused('spawn', 'It came with ask or blocked.'));
  const deeds = [...acted, ...caveats(report, acted)];
  if (report.prose || deeds.length > 0)
    post(d, room, { kind: 'said', agent, job: id, text: report.prose, deeds, enclosures: [] }, 'silent', { order });
  const activity = { at: d.now, raw, job: id, contextTokens, declared: declared(actions), deeds, fault: objection };
  d.record({ type: 'activity.logged', agent, activity, first: earlier.length === 0 });
  if (!job.stopping) followUp(d, { agent, room, address, cause, reply: report, earlier, deeds });
  return deeds;
}

function ask(d: Decision, id: string, question: string): void {
  speak(d, id, []);
  d.record({ type: 'job.moved', job: id, phase: 'asking' });
  post(d, roomOf(d.state, id), { kind: 'ask', job: id, question }, 'ping');
  brief(
    d,
    id,
    'Your question was put to the owner. Nothing has been published or spawned yet: give your outputs, appends and any spawn again.',
  );
}

/** A failure seen in company may be the company's doing, so the job is checked again alone, once. */
function suspect(d: Decision, job: Job, reason: string): void {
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
