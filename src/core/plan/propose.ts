import type { Done } from '../chore/chore.ts';
import type { Cause } from '../conversation/conversation.ts';
import { type Deed, refused } from '../conversation/deed.ts';
import { byOwner, tell } from '../conversation/tell.ts';
import type { Decision } from '../decision.ts';
import { endAll } from '../job/end.ts';
import { liveJobs } from '../job/find.ts';
import type { Job } from '../job/job.ts';
import { brief, roomOf } from '../job/mail.ts';
import type { Choice } from '../post/choice.ts';
import type { NoticeOf } from '../post/notice.ts';
import { card, post } from '../post/outbox.ts';
import type { Address } from '../post/room.ts';
import type { State } from '../state.ts';
import { quote } from '../text.ts';
import { DAY } from '../time.ts';
import { consentFor, outsideOf, within } from './consent.ts';
import { confirm } from './draft.ts';
import { rowOf, rowsOf } from './inventory.ts';
import { overlapsOf } from './overlaps.ts';
import type { Ask, Drafted, Inventory, Plan, Row } from './plan.ts';
import type { Survey } from './scope.ts';

const GRANT_MS = 30 * DAY;

function inventoryOf(state: State, rows: Row[], live: Row[], asks: Ask[], parent?: Job): Inventory {
  const { shared, sandboxed } = state.settings;
  const overlaps = overlapsOf(state, rows, live, parent ? [...parent.ancestors, parent.id] : []);
  return { rows, live, shared, overlaps, asks, sandboxed };
}

/** A plan that grew out of another agent's words is never covered by a grant, so it is not offered one. */
const choicesFor = ({ relayed }: Cause): Choice[] => (relayed ? ['yes', 'no'] : ['yes', 'no', 'always']);

/** Runs a `spawn` action: takes the inventory, and then asks the owner or starts. This is the gate for every job. */
export function propose(
  d: Decision,
  from: { origin: Address; cause: Cause; parent?: Job },
  drafted: Drafted,
  surveys: Survey[],
): Deed {
  const { parent } = from;
  const confirmed = confirm(d.state, drafted, parent);
  if (!confirmed.ok) return refused('spawn', confirmed.reason);
  const { drafts } = confirmed;
  const live = liveJobs(d.state).map(rowOf);
  const rows = rowsOf(d.state.settings, drafts, surveys, live);
  if (typeof rows === 'string') return refused('spawn', rows);

  const cause = { ...from.cause, refusals: undefined };
  const { asks, approved, grant } = consentFor(d.state, { rows, live, cause, parent }, d.now);
  const id = d.id('plan');
  const origin = { agent: from.origin.agent, room: from.origin.room };
  const jobs = rows.map((row) => row.id);
  const planned = drafts.flatMap(({ asked, prompt, soul, after }, place) => {
    const row = rows[place];
    return row
      ? [
          {
            id: row.id,
            asked,
            soul,
            prompt,
            scope: row.scope,
            after: after.filter((each) => jobs.includes(each) || d.state.jobs.has(each)),
          },
        ]
      : [];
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

/** A yes starts nothing yet: the inventory is taken again first. */
export function answerPlan(d: Decision, notice: NoticeOf<'plan'>, choice: Choice, by: string, reason?: string): void {
  const plan = d.state.plans.get(notice.plan);
  if (!plan) return;
  if (choice !== 'no') {
    const { id, drafts } = plan;
    return d.owe({ kind: 'resurvey', plan: id, drafts, shown: notice.inventory.rows, always: choice === 'always', by });
  }
  const words = reason === undefined ? ' Do not propose it again unless they ask.' : ` Their reason:\n${quote(reason)}`;
  decline(d, plan, `The owner said no to your plan (${plan.jobs.join(', ')}). Nothing was started.${words}`);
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
  d.record({ type: 'plan.rescoped', plan: plan.id, scopes: rows.map(({ scope }) => scope) });

  const outside = outsideOf(chore.shown);
  const isAsShown = (row: Row, place: number) => {
    const shown = chore.shown[place];
    return shown && within(row.scope, shown.scope) && outsideOf([row]).every((path) => outside.includes(path));
  };
  if (rows.every(isAsShown)) {
    if (chore.always) {
      const scopes = rows.map(({ scope }) => scope);
      d.record({
        type: 'grant.given',
        grant: { id: d.id('grant'), by: chore.by, until: d.now + GRANT_MS, jobs: rows.length, scopes, outside },
      });
    }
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

export function expireGrants(d: Decision): void {
  for (const { id, until } of d.state.grants.values()) if (d.now >= until) d.record({ type: 'grant.ended', grant: id });
}
