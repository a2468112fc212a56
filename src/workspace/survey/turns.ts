import { setImmediate } from 'node:timers/promises';

/** How long surveys may go on starting work before the event loop gets a turn. */
const SLICE_MS = 8;

let sliceEnd = 0;
let nextSlice: Promise<void> | undefined;

/** Does a short piece of work: at once while the slice lasts that all surveys share, or else in a later one. */
export async function inTurn<T>(work: () => T | Promise<T>): Promise<T> {
  while (performance.now() > sliceEnd) {
    await (nextSlice ??= setImmediate().then(() => {
      nextSlice = undefined;
      sliceEnd = performance.now() + SLICE_MS;
    }));
  }
  return work();
}
