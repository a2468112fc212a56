import { setImmediate } from 'node:timers/promises';
import type { Fact } from '../core/apply.ts';
import { decide } from '../core/decide.ts';
import type { Effect } from '../core/effect.ts';
import type { Input } from '../core/input.ts';
import { LONGEST_TICK } from '../core/lifecycle/sleep.ts';
import { owed } from '../core/owed.ts';
import { isDiskFull } from './disk-full.ts';
import type { Journal } from './journal.ts';
import type { Log } from './ports/log.ts';

export type Loop = {
  /** Decides an input, unless one with its key has been. Resolves once the journal has the facts; never rejects. */
  submit(input: Input, key?: string): Promise<Fact[]>;
  /** Notes a clean shutdown, aborts every effect, and takes no more inputs. */
  close(): Promise<void>;
};

type Options = {
  journal: Journal;
  /** Does an effect, and gives its result. The signal aborts when it is no longer owed. */
  perform: (effect: Effect, signal: AbortSignal) => Promise<Input>;
  now: () => number;
  log: Log;
  /** Called after each entry, once its effects have been started. */
  onFacts?: (facts: Fact[]) => void;
  /** Nothing more can be recorded, so nothing more may be done. */
  onFatal: (error: Error) => void;
};

const never = new Promise<never>(() => {});

const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** One input at a time: decide, write one entry, apply it, and start whatever is owed and not in flight. */
export function createLoop({ journal, perform, now, log, onFacts, onFatal }: Options): Loop {
  const flights = new Map<string, AbortController>();
  let last: Promise<unknown> = Promise.resolve();
  let ended = false;
  let steppedAt = Infinity;

  /** An effect that ran to its end and is still owed would be started again at once, for ever. */
  const wouldSpin = ({ type, key }: Effect, at: number) =>
    type !== 'tick' && !flights.get(key)?.signal.aborted && owed(journal.state, at).some((each) => each.key === key);

  function factsFor(input: Input, at: number, effect?: Effect): Fact[] {
    try {
      const facts = decide(journal.state, input, at);
      if (facts.length === 0 && effect && wouldSpin(effect, at)) throw new Error('Its result changed nothing');
      return facts;
    } catch (error) {
      // The rules are pure, so they would fail on it again: it is set aside at once.
      log.error({ input: input.type, err: error }, 'An input could not be decided');
      return decide(journal.state, { type: 'faulted', effect, about: input.type, detail: messageOf(error) }, at);
    }
  }

  async function step(input: Input, key?: string, effect?: Effect): Promise<Fact[]> {
    if (key !== undefined && journal.knows(key)) return [];
    const at = now();
    const silence = at - steppedAt;
    steppedAt = at;
    // This comes first, or the input would find every deadline passed.
    if (silence > 2 * LONGEST_TICK) await stepAt(at, { type: 'woke', ms: silence });
    return stepAt(at, input, key, effect);
  }

  async function stepAt(at: number, input: Input, key?: string, effect?: Effect): Promise<Fact[]> {
    const facts = factsFor(input, at, effect);
    if (facts.length > 0) await journal.append({ at, key, facts });
    log.debug({ input: input.type, facts: facts.map(({ type }) => type) }, 'Decided');
    if (effect) flights.delete(effect.key);
    reconcile(at);
    if (facts.length > 0) onFacts?.(facts);
    return facts;
  }

  function reconcile(at: number): void {
    const due = new Map(owed(journal.state, at).map((effect) => [effect.key, effect]));
    for (const [key, flight] of flights) if (!due.has(key)) flight.abort();
    for (const [key, effect] of due) if (!ended && !flights.has(key)) void fly(effect);
  }

  async function fly(effect: Effect): Promise<void> {
    const flight = new AbortController();
    flights.set(effect.key, flight);
    let result: Input;
    try {
      result = await perform(effect, flight.signal);
    } catch (error) {
      if (ended) return;
      if (isDiskFull(error)) return die(error);
      log.error({ effect: effect.key, err: error }, 'An effect failed');
      result = { type: 'faulted', effect, about: effect.key, detail: messageOf(error) };
    }
    await enqueue(result, undefined, effect);
  }

  function die(error: unknown): undefined {
    for (const flight of flights.values()) flight.abort();
    if (ended) log.error({ err: error }, 'The shutdown could not be recorded, and will count as a crash');
    else onFatal(new Error(messageOf(error), { cause: error }));
    ended = true;
  }

  /** Once the loop has ended, an input is left hanging: whoever gave it must not take it for recorded. */
  function enqueue(input: Input, key?: string, effect?: Effect): Promise<Fact[]> {
    const done = last.then(async () => {
      // The journal writes synchronously, so a queue of inputs would otherwise hold the event loop until it is empty.
      await setImmediate();
      if (ended) return undefined;
      if (input.type === 'closing') ended = true;
      return step(input, key, effect).catch(die);
    });
    last = done;
    return done.then((facts) => facts ?? never);
  }

  return {
    submit: (input, key) => enqueue(input, key),
    async close() {
      void enqueue({ type: 'closing' });
      await last;
    },
  };
}
