import { setImmediate } from 'node:timers/promises';
import { placeKey } from '../paths.ts';

const AT_ONCE = 16;
const SLICE_MS = 8;

// All loops share one slice, so that many at once hold the event loop no longer than one does.
let sliceEnd = 0;
let nextSlice: Promise<void> | undefined;

/** What a long loop awaits at each step: it lets the event loop turn when the time slice is used up. */
export function pause(): Promise<void> | undefined {
  if (performance.now() < sliceEnd) return undefined;
  return (nextSlice ??= setImmediate().then(() => {
    nextSlice = undefined;
    sliceEnd = performance.now() + SLICE_MS;
  }));
}

/** Does a short piece of work: at once while the slice lasts, or else in a later one. */
export async function inSlice<T>(work: () => T | Promise<T>): Promise<T> {
  for (let wait = pause(); wait; wait = pause()) await wait;
  return work();
}

/** Works through items a few at a time, letting the event loop turn. After a failure it waits for those under way. */
export async function each<T>(items: readonly T[], work: (item: T) => Promise<void> | void): Promise<void> {
  const failures: unknown[] = [];
  let next = 0;
  const worker = async () => {
    while (next < items.length && failures.length === 0) {
      // Asked again after a wait, since the other workers may have used up the new slice.
      await (pause() ?? work(items[next++] as T));
    }
  };
  const workers = Array.from({ length: Math.min(AT_ONCE, items.length) }, worker);
  await Promise.all(workers.map((done) => done.catch((error: unknown) => failures.push(error))));
  if (failures.length > 0) throw failures[0];
}

/** Yields a long list in order, letting the event loop turn. */
export async function* paced<T>(items: Iterable<T>): AsyncGenerator<T> {
  for (const item of items) {
    yield item;
    await pause();
  }
}

/** The first `count` items by `key`, found without sorting a long list at once. */
export async function firstBy<T>(items: readonly T[], count: number, key: (item: T) => string): Promise<T[]> {
  let best: [string, T][] = [];
  const trim = () => best.toSorted(([a], [b]) => (a < b ? -1 : Number(a > b))).slice(0, count);
  await each(items, (item) => {
    if (best.push([key(item), item]) > 10 * count) best = trim();
  });
  return trim().map(([, item]) => item);
}

/** Lets callers share runs of `work`, such as a sync. Each waits for a run that began after its call. */
export function batched(work: () => Promise<unknown>): () => Promise<unknown> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<unknown> | undefined;
  return () =>
    (next ??= running.then(() => {
      next = undefined;
      const run = work();
      running = run.catch(() => {});
      return run;
    }));
}

/** Runs `work` once all earlier work under that name has ended. */
export type Locks = <T>(name: string, work: () => Promise<T>) => Promise<T>;

/** Locks within this process. Names that differ only in case or Unicode form are one lock, as on some volumes. */
export function createLocks(): Locks {
  const tails = new Map<string, Promise<unknown>>();
  return async (name, work) => {
    const key = placeKey(name, true);
    const result = (tails.get(key) ?? Promise.resolve()).then(work);
    const tail = result.catch(() => {});
    tails.set(key, tail);
    try {
      return await result;
    } finally {
      if (tails.get(key) === tail) tails.delete(key);
    }
  };
}
