import type { Done } from '../chore/chore.ts';
import { byOwner, tell, withReason } from '../conversation/tell.ts';
import type { Decision } from '../decision.ts';
import { endAll } from '../job/end.ts';
import { liveJobs } from '../job/find.ts';
import { brief } from '../job/mail.ts';
import type { Choice } from '../post/choice.ts';
import type { NoticeOf } from '../post/notice.ts';
import { card, openCards, revise } from '../post/outbox.ts';
import { consentFor, outsideOf, staysWithin } from './consent.ts';
import { choicesFor, giveGrant } from './grant.ts';
import { inventoryOf, rowOf, rowsOf } from './inventory.ts';
import type { Plan, Row } from './plan.ts';

/** A yes starts nothing yet: the inventory is taken again first. */
export function answerPlan(d: Decision, notice: NoticeOf<'plan'>, choice: Choice, by: string, reason?: string): void {
  const plan = d.state.plans.get(notice.plan);
  if (!plan) return;
  if (choice !== 'no') {
    const { id, drafts } = plan;
    return d.owe({ kind: 'resurvey', plan: id, drafts, shown: notice.inventory.rows, always: choice === 'always', by });
  }
  const news = `The owner said no to your plan (${plan.jobs.join(', ')}). Nothing was started.`;
  decline(
    d,
    plan,
    reason === undefined ? `${news} Do not propose it again unless they ask.` : withReason(news, reason),
  );
}

/** Ends a plan that never started, and tells whoever proposed it. */
export function decline(d: Decision, plan: Plan, news: string): void {
  if (plan.parent === undefined) tell(d, plan.origin, news, { ...byOwner(d), relayed: plan.cause.relayed });
  else brief(d, plan.parent, news);
  const jobs = [...d.state.jobs.values()].filter((job) => job.plan === plan.id);
  endAll(
    d,
    jobs.map((job) => ({ job, ending: { as: 'declined' } })),
  );
}

/** A yes holds for the plan as it was shown. If its targets have grown since, a new card asks again. */
export function resurveyed(d: Decision, { chore, result }: Done<'resurvey'>): void {
  const plan = d.state.plans.get(chore.plan);
  if (!plan) return;
  const live = liveJobs(d.state).map(rowOf);
  const rows = rowsOf(d.state.settings, chore.drafts, result, live, chore.shown);
  if (typeof rows === 'string')
    return decline(d, plan, `The owner approved your plan, but it can no longer run. ${rows}`);
  const scopes = rows.map(({ scope }) => scope);
  d.record({ type: 'plan.rescoped', plan: plan.id, scopes });

  const outside = outsideOf(chore.shown);
  const isAsShown = (row: Row, index: number) => {
    const shown = chore.shown[index];
    return shown && staysWithin(row.scope, shown.scope) && outsideOf([row]).every((path) => outside.includes(path));
  };
  if (rows.every(isAsShown)) {
    if (chore.always) giveGrant(d, chore.by, scopes, outside);
    return d.record({ type: 'plan.started', plan: plan.id, approved: true, at: d.now });
  }
  const parent = d.state.jobs.get(plan.parent ?? '');
  const { asks } = consentFor(d.state, { rows, live, cause: plan.cause, parent }, d.now);
  const inventory = inventoryOf(d.state, rows, live, asks.length > 0 ? asks : ['found'], parent);
  card(
    d,
    { kind: 'plan', plan: plan.id, by: plan.parent ?? plan.origin.agent, inventory, replaces: true },
    choicesFor(plan.cause),
  );
}

/** An open card names the jobs of its plan that were stopped, or skipped, while it waited. */
export function markDropped(d: Decision): void {
  const thinned = d.state.plans
    .values()
    .filter(({ startedAt, results }) => startedAt === undefined && results.length > 0);
  for (const { id: plan, results } of thinned)
    for (const { id, notice } of openCards(d.state))
      if (notice.kind === 'plan' && notice.plan === plan && notice.dropped?.length !== results.length)
        revise(d, id, { ...notice, dropped: results.map(({ job }) => job) });
}
