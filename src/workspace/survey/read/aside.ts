import { setImmediate } from 'node:timers/promises';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { read, type Reading, type Text } from './read.ts';

/** A text longer than this could keep the event loop waiting, so another thread reads it. */
const AT_ONCE = 16 * 1024;

let last: Promise<unknown> = Promise.resolve();

const readInThread = (text: Text) =>
  new Promise<Reading>((resolve, reject) => {
    new Worker(new URL(import.meta.url), { workerData: { text } }).once('message', resolve).once('error', reject);
  });

/** Reads a text without holding up the event loop. Texts go in turn: one to a turn of it, and one thread at most. */
export function readAside(text: Text): Promise<Reading> {
  const reading = last.then(() => (text.source.length <= AT_ONCE ? setImmediate(text).then(read) : readInThread(text)));
  last = reading.catch(() => {});
  return reading;
}

const given = (workerData as { text?: Text } | null)?.text;
if (given) parentPort?.postMessage(read(given));
