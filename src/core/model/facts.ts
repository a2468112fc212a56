import { drop, put } from '../maps.ts';
import type { Facts, State } from '../state.ts';
import type { Outage, Spending } from './ledger.ts';

const DAYS = 62;
const JOBS_A_DAY = 200;

export const NOTHING_SPENT: Spending = {
  usd: 0,
  unknownRuns: 0,
  byAgent: new Map(),
  byJob: new Map(),
  extra: 0,
  asked: false,
};

function change(state: State, day: string, to: (spending: Spending) => Partial<Spending>) {
  const spending = state.spending.get(day) ?? NOTHING_SPENT;
  return { spending: put(state.spending, day, { ...spending, ...to(spending) }, DAYS) };
}

export const modelFacts = {
  /** With no `usd`, the cost is unknown. */
  'model.charged': (
    state: State,
    { day, agent, job, usd }: { day: string; agent: string; job?: string; usd?: number },
  ) => {
    if (usd === undefined) return change(state, day, ({ unknownRuns }) => ({ unknownRuns: unknownRuns + 1 }));
    return {
      tally: { ...state.tally, usd: state.tally.usd + usd },
      ...change(state, day, ({ byAgent, byJob, usd: before }) => ({
        usd: before + usd,
        byAgent: put(byAgent, agent, (byAgent.get(agent) ?? 0) + usd),
        byJob: job === undefined ? byJob : put(byJob, job, (byJob.get(job) ?? 0) + usd, JOBS_A_DAY),
      })),
    };
  },
  'cap.reached': (state: State, { day }: { day: string }) => change(state, day, () => ({ asked: true })),
  'cap.raised': (state: State, { day, more }: { day: string; more: number }) =>
    change(state, day, ({ extra }) => ({ extra: extra + more, asked: false })),
  'outage.began': (state: State, { backend, outage }: { backend: string; outage: Outage }) => ({
    outages: put(state.outages, backend, outage),
  }),
  'outage.ended': (state: State, { backend }: { backend: string }) => ({ outages: drop(state.outages, backend) }),
} satisfies Facts;
