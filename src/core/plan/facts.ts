import type { Job } from '../job/job.ts';
import { amend, amendEach, drop, put } from '../maps.ts';
import type { Facts, State } from '../state.ts';
import type { Grant, Plan } from './plan.ts';

const USED_IDS = 2000;

/** What a plan says of each of its jobs. A job that is taken up again also brings what it had. */
export type Planned = Pick<Job, 'id' | 'soul' | 'prompt' | 'scope' | 'after'> &
  Partial<Pick<Job, 'asked' | 'unmet' | 'told' | 'attempt' | 'home' | 'published' | 'posts' | 'mail' | 'approved'>>;

function jobOf(
  planned: Planned,
  plan: Omit<Plan, 'jobs' | 'results'>,
  parent: Job | undefined,
  order: number,
  name: string,
): Job {
  return {
    attempt: 1,
    home: name,
    published: [],
    posts: {},
    mail: [],
    told: [],
    unmet: [],
    approved: false,
    ...planned,
    plan: plan.id,
    order,
    ancestors: parent ? [...parent.ancestors, parent.id] : [],
    origin: plan.origin,
    cause: plan.cause,
    phase: 'proposed',
    stage: name,
    follows: [],
    holding: false,
    objections: [],
    spent: { usd: 0, ms: 0 },
    company: false,
    alone: false,
    setbacks: { interruptions: 0, refusals: 0 },
    tree: { size: 1, limited: false },
  };
}

/** Changes every job of a plan that has not ended. One that has ended may be live again, in another plan. */
const eachJob = (state: State, plan: string, to: (job: Job, index: number) => Partial<Job>): State['jobs'] =>
  amendEach(state.jobs, state.plans.get(plan)?.jobs ?? [], (job, index) => (job.plan === plan ? to(job, index) : {}));

export const planFacts = {
  'plan.proposed': (state: State, { plan, planned }: { plan: Omit<Plan, 'jobs' | 'results'>; planned: Planned[] }) => {
    const parent = plan.parent === undefined ? undefined : state.jobs.get(plan.parent);
    const root = parent && (parent.ancestors[0] ?? parent.id);
    const ids = planned.map(({ id }) => id);
    const jobs = new Map(
      root ? amend(state.jobs, root, ({ tree }) => ({ tree: { ...tree, size: tree.size + ids.length } })) : state.jobs,
    );
    planned.forEach((job, index) =>
      jobs.set(job.id, jobOf(job, plan, parent, state.serial, `s${state.serial}-${index}`)),
    );
    return {
      jobs,
      plans: put(state.plans, plan.id, { ...plan, jobs: ids, results: [] }),
      usedIds: new Set([...state.usedIds, ...ids].slice(-USED_IDS)),
    };
  },
  /** The inventory was taken again and had grown. */
  'plan.rescoped': (state: State, { plan, scopes }: { plan: string; scopes: Job['scope'][] }) => ({
    jobs: eachJob(state, plan, (job, index) => ({ scope: scopes[index] ?? job.scope })),
  }),
  /** Its jobs join the line now, in the plan's order. */
  'plan.started': (state: State, { plan, approved, at }: { plan: string; approved: boolean; at: number }) => ({
    jobs: eachJob(state, plan, (job) => ({ phase: 'queued', order: state.serial, approved: approved || job.approved })),
    plans: amend(state.plans, plan, () => ({ startedAt: at, drafts: [] })),
  }),
  'plan.ended': (state: State, { plan }: { plan: string }) => ({ plans: drop(state.plans, plan) }),
  'grant.given': (state: State, { grant }: { grant: Grant }) => ({ grants: put(state.grants, grant.id, grant) }),
  'grant.ended': (state: State, { grant }: { grant: string }) => ({ grants: drop(state.grants, grant) }),
} satisfies Facts;
