import { choreFacts } from './chore/facts.ts';
import { conversationFacts } from './conversation/facts.ts';
import { jobFacts } from './job/facts.ts';
import { lifecycleFacts } from './lifecycle/facts.ts';
import { modelFacts } from './model/facts.ts';
import { oversightFacts } from './oversight/facts.ts';
import { planFacts } from './plan/facts.ts';
import { postFacts } from './post/facts.ts';
import { scheduleFacts } from './schedule/facts.ts';
import type { State } from './state.ts';
import { workerFacts } from './worker/facts.ts';

const facts = {
  ...lifecycleFacts,
  ...postFacts,
  ...conversationFacts,
  ...planFacts,
  ...jobFacts,
  ...oversightFacts,
  ...scheduleFacts,
  ...modelFacts,
  ...choreFacts,
  ...workerFacts,
};

type Shape<Keep> = Keep extends (state: State, fact: infer F) => unknown ? F : never;

/** Something that happened, as the journal keeps it. */
export type Fact = { [T in keyof typeof facts]: { type: T } & Shape<(typeof facts)[T]> }[keyof typeof facts];

/** Bookkeeping only: replay calls this, and nothing else. */
export function apply(state: State, fact: Fact): State {
  const keep = facts[fact.type] as (state: State, fact: Fact) => Partial<State>;
  return { ...state, ...keep(state, fact), serial: state.serial + 1 };
}
