import { drop, put } from '../maps.ts';
import type { Facts, State } from '../state.ts';
import type { Chore } from './chore.ts';

export const choreFacts = {
  'chore.owed': (state: State, { id, chore }: { id: string; chore: Chore }) => ({
    chores: put(state.chores, id, chore),
  }),
  'chore.done': (state: State, { id }: { id: string }) => ({ chores: drop(state.chores, id) }),
} satisfies Facts;
