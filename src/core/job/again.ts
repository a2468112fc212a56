import type { Item } from '../conversation/conversation.ts';
import { byOwner } from '../conversation/tell.ts';
import type { Decision } from '../decision.ts';
import { resumeSchedule } from '../schedule/set.ts';
import type { State } from '../state.ts';
import type { PastJob } from './job.ts';

/** The ended job with that id, if its plan was ever let through. Taking up any other would get round the card. */
export function pastJob(state: State, id: string): PastJob | undefined {
  const job = state.jobs.has(id) ? undefined : state.pastJobs.get(id);
  return job?.phase === 'proposed' ? undefined : job;
}

/** Takes an ended job up again, in its thread and with its scope: in its own context when there is news for it, else afresh. */
export function reopen(d: Decision, job: PastJob, news?: Item): void {
  const { id, asked, soul, prompt, scope, published, approved, origin } = job;
  const plan = d.id('plan');
  const context = news && { home: job.home, mail: [news], told: [...job.told, news], unmet: job.unmet };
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
