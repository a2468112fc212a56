import type { Decision } from '../decision.ts';
import { knownTo, review } from '../mismatch/review.ts';
import type { Succeeded } from '../model/outcome.ts';
import { logRun } from '../oversight/activity.ts';
import { draft } from '../plan/draft.ts';
import { post } from '../post/outbox.ts';
import { describeObjection } from '../prompts/receipt.ts';
import { brief, roomOf } from './mail.ts';
import { suspect } from './recheck.ts';
import { speak } from './speak.ts';

const AGAIN = 'None of the actions of your last reply have run. When you have finished, give your whole report again.';

/** Reviews a job's reply, and sends it on: back to the job, to the owner, to a second attempt, or to be published. */
export function takeReport(d: Decision, id: string, raw: string, { text, denied, usage }: Succeeded): void {
  const job = d.state.jobs.get(id);
  if (!job) return;
  const { again, ...reviewed } = review(text, 'job', knownTo(d.state, job.soul, id), job.objections);
  const { actions, objection } = reviewed;
  const { contextTokens } = usage;

  if (again || job.mail.length > 0) {
    logRun(d, job.soul, { raw, job: id, contextTokens, actions, fault: objection }, job.objections.length === 0);
    if (!again || !objection) return brief(d, id, AGAIN);
    d.record({ type: 'job.corrected', job: id, objection });
    return brief(d, id, describeObjection(objection));
  }

  const spawns = actions.spawn && actions.ask === undefined && actions.blocked === undefined;
  const drafted = spawns ? draft(d.state, actions, job) : undefined;
  d.record({
    type: 'job.reported',
    job: id,
    report: { ...reviewed, raw, at: d.now, contextTokens, drafted, denied, earlier: job.objections },
  });

  if (actions.ask !== undefined) ask(d, id, actions.ask);
  else if (actions.blocked !== undefined && job.company && !job.alone) suspect(d, job, actions.blocked);
  else d.record({ type: 'job.moved', job: id, phase: 'publishing' });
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
