import { apply, type Fact } from './apply.ts';
import type { Chore } from './chore/chore.ts';
import type { State } from './state.ts';

/** The facts decided so far for one input, and the state that they lead to, so that each rule sees the work of the last. */
export class Decision {
  readonly facts: Fact[] = [];
  readonly now: number;
  state: State;

  constructor(state: State, now: number) {
    this.state = state;
    this.now = now;
  }

  record(fact: Fact): void {
    this.facts.push(fact);
    this.state = apply(this.state, fact);
  }

  /** An id that nothing else has, as long as a fact is recorded before the next of its prefix is taken. */
  id(prefix: string): string {
    return `${prefix}-${this.state.serial}`;
  }

  owe(chore: Chore): void {
    this.record({ type: 'chore.owed', id: this.id(chore.kind), chore });
  }
}
