import { parentPort, Worker, workerData } from 'node:worker_threads';
import { read, type Reading, type Text } from './read.ts';

/** A text longer than this could keep the event loop waiting, so another thread reads it. */
const AT_ONCE = 16 * 1024;

let last: Promise<unknown> = Promise.resolve();

/** Reads a text without holding up the event loop. Long ones go in turn, so that there is one thread at most. */
export async function readAside(text: Text): Promise<Reading> {
  if (text.source.length <= AT_ONCE) return read(text);
  const reading = last.then(
    () =>
      new Promise<Reading>((resolve, reject) => {
        new Worker(new URL(import.meta.url), { workerData: { text } }).once('message', resolve).once('error', reject);
      }),
  );
  last = reading.catch(() => {});
  return reading;
}

const given = (workerData as { text?: Text } | null)?.text;
if (given) parentPort?.postMessage(read(given));
