import { amend, drop, put } from '../maps.ts';
import { type Facts, initialState, type State } from '../state.ts';
import type { Schedule, Tally } from './schedule.ts';

type Of = { schedule: string };

export const scheduleFacts = {
  'schedule.set': (state: State, { schedule }: { schedule: Schedule }) => ({
    schedules: put(state.schedules, schedule.id, schedule),
  }),
  'schedule.due': (state: State, { schedule, next }: Of & { next?: number }) => ({
    schedules: amend(state.schedules, schedule, () => ({ next, held: undefined })),
  }),
  'schedule.held': (state: State, { schedule }: Of) => ({
    schedules: amend(state.schedules, schedule, () => ({ held: true as const })),
  }),
  'schedule.fired': (state: State, { schedule, budget }: Of & Pick<Schedule, 'budget'>) => ({
    schedules: amend(state.schedules, schedule, () => ({ budget })),
  }),
  'schedule.judged': (
    state: State,
    { schedule, blockedRuns, paused }: Of & Pick<Schedule, 'blockedRuns' | 'paused'>,
  ) => ({
    schedules: amend(state.schedules, schedule, () => ({ blockedRuns, paused })),
  }),
  'schedule.ended': (state: State, { schedule }: Of) => ({ schedules: drop(state.schedules, schedule) }),
  'digest.made': (_: State, { since }: Pick<Tally, 'since'>) => ({ tally: { ...initialState.tally, since } }),
} satisfies Facts;
