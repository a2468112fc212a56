import type { Item } from '../conversation/conversation.ts';
import { byOwner } from '../conversation/tell.ts';
import type { Decision } from '../decision.ts';
import { resumeSchedule } from '../schedule/set.ts';
import { pastJob } from './find.ts';
import type { Ending, PastJob } from './job.ts';

const DISCARDED =
  'Your last run did not finish, so what it wrote was not published and is gone. Make those files again.';

/** The endings after which a job's files are not as it remembers them. */
const LOST: Partial<Record<Ending['as'], string>> = {
  stopped: DISCARDED,
  failed: DISCARDED,
  undone: 'The owner has since undone your changes to files. Look at what is there now before you build on it.',
};

/** Takes an ended job up again, in its thread and with its scope: in its own context when there is news for it, else afresh. */
export function reopen(d: Decision, job: PastJob, news?: Item): void {
  const { id, asked, soul, prompt, scope, published, approved, origin } = job;
  const plan = d.id('plan');
  const text = job.holding ? LOST[job.ending.as] : undefined;
  const lost: Item[] = text === undefined ? [] : [{ from: { kind: 'runtime' }, text }];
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
