import { amend, drop, put } from '../maps.ts';
import type { Facts, State } from '../state.ts';
import type { Doubt, Taker, Worker } from './worker.ts';

const LABELS = 20;

export const workerFacts = {
  'workers.counted': (state: State, { workers }: { workers: Worker[] }) => ({
    workers,
    labels: [...new Set([...state.labels, ...workers.map(({ label }) => label)])].slice(-LABELS),
  }),
  'run.taken': (state: State, { job, taker }: { job: string; taker: Taker }) => ({
    jobs: amend(state.jobs, job, ({ run }) => ({ run: run && { ...run, taker } })),
  }),
  /** The time for which the host was down is not counted here, so that a result which waited is still taken. */
  'run.rejoined': (state: State, { job, at }: { job: string; at: number }) => ({
    jobs: amend(state.jobs, job, ({ run }) => ({
      run: run && {
        ...run,
        startedAt: at - ((run.seenAt ?? run.startedAt) - run.startedAt),
        seenAt: run.seenAt === undefined ? undefined : at,
      },
    })),
  }),
  'doubt.raised': (state: State, { doubt }: { doubt: Doubt }) => ({ doubts: put(state.doubts, doubt.claim, doubt) }),
  'doubt.ended': (state: State, { claim }: { claim: string }) => ({ doubts: drop(state.doubts, claim) }),
} satisfies Facts;
