import type { Taker } from '../../core/worker/worker.ts';
import type { Host } from '../host.ts';
import type { Beat, Claim, Workers } from '../ports/workers.ts';
import { rulingsFor } from './rulings.ts';

/** Seconds without a beat after which a worker counts as offline, and a stop as unconfirmed. */
const OFFLINE = 8;
/** Seconds without a beat after which its neighbours are asked whether it has died. */
const MISSED = 3;
const MOST_WORKERS = 200;

/** The workers as they were last heard. It is kept in memory, since every beat says everything again. */
export type Roll = ReturnType<typeof keepRoll>;

type Heard = { beat: Beat; second: number; listened: number };

/** Listens to the workers, answers them from the journal, and tells the rules who is online. */
export function keepRoll(host: Host, workers: Workers) {
  const heard = new Map<string, Heard>();
  // Counted, not read from a clock: time for which the host slept or Redis was away is not held against a worker.
  let second = 0;
  /** The seconds in which Redis was there. */
  let listened = 0;
  const waiting = new Set<() => void>();

  const silence = () => host.config().workers.silenceSeconds;
  const quietFor = (worker: string) => second - (heard.get(worker)?.second ?? 0);
  const isOffline = (worker: string) => quietFor(worker) > Math.min(OFFLINE, silence());
  const beats = () => [...heard.values()].map(({ beat }) => beat);
  const online = () => beats().filter(({ worker }) => worker.slots > 0 && !isOffline(worker.id));
  const isDead = (claim: string) => beats().some(({ dead }) => dead.includes(claim));

  function answer({ worker, claims }: Beat): void {
    const state = host.state();
    const takers = [
      ...state.jobs.values().flatMap(({ run }) => (run?.taker ? [run.taker] : [])),
      ...state.doubts.values(),
    ];
    const missing = takers.filter((taker) => quietFor(taker.worker) >= MISSED).map(({ claim }) => claim);
    if (claims.length + missing.length > 0) workers.answer(worker.id, { rulings: rulingsFor(host, claims), missing });
  }

  function review(): void {
    const state = host.state();
    const present = online().map(({ worker }) => worker);
    present.sort((a, b) => `${a.label} ${a.id}`.localeCompare(`${b.label} ${b.id}`));
    if (JSON.stringify(present) !== JSON.stringify(state.workers))
      void host.submit({ type: 'counted', workers: present });
    for (const { worker, claim } of state.doubts.values()) {
      const held = heard.get(worker)?.beat.claims.some(({ id, state }) => id === claim && state !== 'done');
      if (held === false || isDead(claim)) void host.submit({ type: 'cleared', claim });
    }
    for (const wake of waiting) wake();
  }

  workers.listen((beat) => {
    heard.delete(beat.worker.id);
    heard.set(beat.worker.id, { beat, second, listened });
    for (const oldest of heard.keys().take(Math.max(0, heard.size - MOST_WORKERS))) heard.delete(oldest);
    answer(beat);
    review();
  });
  const timer = setInterval(() => {
    second++;
    if (workers.connected()) listened++;
    review();
  }, 1000);

  return {
    workers,
    answer,
    online,
    isOffline,
    /** How a granted claim stands. Its result may be heard of from another worker id, after a folder has been moved. */
    newsOf(taker: Taker) {
      const isIt = ({ id }: Claim) => id === taker.claim;
      const beat = beats().findLast(({ claims }) => claims.some(isIt));
      const isForgotten = !beat && heard.has(taker.worker);
      return { worker: beat?.worker.id ?? taker.worker, claim: beat?.claims.find(isIt), isForgotten };
    },
    /** Whether another worker on its machine has found that the claim's worker is dead. */
    isDead,
    /** Whether a worker has been silent, while it could have been heard, for so long that its runs are given up on. */
    isLost: (worker: string): boolean => listened - (heard.get(worker)?.listened ?? 0) > silence(),
    /** Resolves at the next beat, and within a second. */
    async next(): Promise<void> {
      const { promise, resolve } = Promise.withResolvers<void>();
      waiting.add(resolve);
      await promise.finally(() => waiting.delete(resolve));
    },
    close(): Promise<void> {
      clearInterval(timer);
      return workers.close();
    },
  };
}
