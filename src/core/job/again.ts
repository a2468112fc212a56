import type { Item } from '../conversation/conversation.ts';
import { byOwner } from '../conversation/tell.ts';
import type { Decision } from '../decision.ts';
import { resumeSchedule } from '../schedule/set.ts';
import { pastJob } from './find.ts';
import type { PastJob } from './job.ts';

const DISCARDED: Item = {
  from: { kind: 'runtime' },
  text: 'Your last run did not finish, so what it wrote was not published and is gone. Make those files again.',
};

/** Takes an ended job up again, in its thread and with its scope: in its own context when there is news for it, else afresh. */
export function reopen(d: Decision, job: PastJob, news?: Item): void {
  const { id, asked, soul, prompt, scope, published, approved, origin } = job;
  const plan = d.id('plan');
  const lost = job.holding && ['stopped', 'failed'].includes(job.ending.as) ? [DISCARDED] : [];
  const context = news && { home: job.home, mail: [...lost, news], told: [...job.told, news], unmet: job.unmet };
  const planned = {
    id,
    asked,
    soul,
    prompt,
    scope,
    published,
    approved,
    after: [],
    attempt: job.attempt + 1,
    posts: { head: job.posts.head },
    ...context,
  };
  d.record({ type: 'plan.proposed', plan: { id: plan, origin, cause: byOwner(d), drafts: [] }, planned: [planned] });
  d.record({ type: 'plan.started', plan, approved, at: d.now });
}

/** `/retry`: a new attempt at an ended job, or a new start for a paused schedule. */
export function retry(d: Decision, id: string): void {
  const job = pastJob(d.state, id);
  if (d.state.schedules.get(id)?.paused) resumeSchedule(d, id);
  else if (job) reopen(d, job);
}
