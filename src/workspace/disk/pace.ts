import { setImmediate } from 'node:timers/promises';

const AT_ONCE = 16;
const SLICE = 256;

/** Works through items a few at a time, letting the event loop turn. After a failure it waits for those under way. */
export async function each<T>(items: readonly T[], work: (item: T) => Promise<void> | void): Promise<void> {
  const queue = items.entries();
  const failures: unknown[] = [];
  // Every worker waits, or the others would keep the event loop from turning.
  let pause: Promise<void> | undefined;
  const worker = async () => {
    for (const [index, item] of queue) {
      if (index % SLICE === SLICE - 1) pause = setImmediate();
      await pause;
      if (failures.length > 0) return;
      await work(item);
    }
  };
  const workers = Array.from({ length: Math.min(AT_ONCE, items.length) }, worker);
  await Promise.all(workers.map((done) => done.catch((error: unknown) => failures.push(error))));
  if (failures.length > 0) throw failures[0];
}

/** Yields a long list in order, letting the event loop turn between slices. */
export async function* paced<T>(items: Iterable<T>): AsyncGenerator<T> {
  let count = 0;
  for (const item of items) {
    yield item;
    if (++count % SLICE === 0) await setImmediate();
  }
}

/** Runs `work` once all earlier work under that name has ended. */
export type Locks = <T>(name: string, work: () => Promise<T>) => Promise<T>;

/** Locks within this process. Names that differ only in case or Unicode form are one lock, as on some volumes. */
export function createLocks(): Locks {
  const tails = new Map<string, Promise<unknown>>();
  return async (name, work) => {
    const key = name.normalize('NFC').toLowerCase();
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
