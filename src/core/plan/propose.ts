import type { Cause } from '../conversation/conversation.ts';
import { type Deed, refused } from '../conversation/deed.ts';
import type { Decision } from '../decision.ts';
import { liveJobs } from '../job/find.ts';
import type { Job } from '../job/job.ts';
import { roomOf } from '../job/mail.ts';
import type { NoticeOf } from '../post/notice.ts';
import { card, post } from '../post/outbox.ts';
import type { Address } from '../post/room.ts';
import { consentFor } from './consent.ts';
import { confirm } from './draft.ts';
import { choicesFor } from './grant.ts';
import { inventoryOf, rowOf, rowsOf } from './inventory.ts';
import type { Drafted } from './plan.ts';
import type { Survey } from './scope.ts';

/** Runs a `spawn` action: takes the inventory, and then asks the owner or starts. This is the gate for every job. */
export function propose(
  d: Decision,
  from: { origin: Address; cause: Cause; parent?: Job },
  drafted: Drafted,
  surveys: Survey[],
): Deed {
  const { parent } = from;
  const confirmed = confirm(d.state, drafted, parent);
  if (!confirmed.ok) {
    if (parent && confirmed.limit) noteLimit(d, parent, confirmed.limit);
    return refused('spawn', confirmed.reason);
  }
  const { drafts } = confirmed;
  const live = liveJobs(d.state).map(rowOf);
  const rows = rowsOf(d.state.settings, drafts, surveys, live);
  if (typeof rows === 'string') return refused('spawn', rows);

  const cause = { ...from.cause, refusals: undefined };
  const { asks, approved, grant } = consentFor(d.state, { rows, live, cause, parent }, d.now);
  const id = d.id('plan');
  const origin = { agent: from.origin.agent, room: from.origin.room };
  const jobs = rows.map((row) => row.id);
  const isPending = (job: string) => jobs.includes(job) || d.state.jobs.has(job);
  const planned = drafts.flatMap(({ id: job, asked, prompt, soul, after }, index) => {
    const scope = rows[index]?.scope;
    return scope ? [{ id: job, asked, soul, prompt, scope, after: after.filter(isPending) }] : [];
  });
  const inventory = inventoryOf(d.state, rows, live, asks, parent);
  d.record({ type: 'plan.proposed', plan: { id, origin, cause, parent: parent?.id, drafts }, planned });

  const notice: NoticeOf<'plan'> = {
    kind: 'plan',
    plan: id,
    by: parent?.id ?? origin.agent,
    inventory,
    granted: grant?.id,
  };
  if (asks.length > 0) {
    card(d, notice, choicesFor(cause));
    return { did: 'proposed', jobs };
  }
  post(d, parent ? roomOf(d.state, parent.id) : 'main', notice, 'silent');
  d.record({ type: 'plan.started', plan: id, approved, at: d.now });
  return { did: 'started', jobs };
}

/** The owner hears of a tree's limits once. */
function noteLimit(d: Decision, { id, ancestors }: Job, limit: 'depth' | 'treeJobs'): void {
  const root = d.state.jobs.get(ancestors[0] ?? id);
  if (!root || root.tree.limited) return;
  d.record({ type: 'job.limited', job: root.id });
  post(d, 'main', { kind: 'tree-limit', root: root.id, limit, value: d.state.settings.limits[limit] }, 'silent');
}
