import { once } from 'node:events';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { read, type Reading, type Text } from './read.ts';

const ROLE = 'script reader';

/** Long enough for a script's imports to be located, so that one thread reads them all. */
const IDLE_MS = 1000;

let thread: Worker | undefined;
let idle: NodeJS.Timeout | undefined;
let last: Promise<unknown> = Promise.resolve();

function end(): void {
  void thread?.terminate();
  thread = undefined;
}

async function ask(text: Text): Promise<Reading> {
  clearTimeout(idle);
  const worker = (thread ??= new Worker(new URL(import.meta.url), { workerData: ROLE }));
  try {
    worker.ref();
    worker.postMessage(text);
    const [reading] = (await once(worker, 'message')) as [Reading];
    worker.unref();
    idle = setTimeout(end, IDLE_MS).unref();
    return reading;
  } catch (error) {
    end();
    throw error;
  }
}

/** Reads a text in another thread, after those that were given before it. */
export function readInThread(text: Text): Promise<Reading> {
  const reading = last.then(() => ask(text));
  last = reading.catch(() => {});
  return reading;
}

if (workerData === ROLE) parentPort?.on('message', (text: Text) => parentPort?.postMessage(read(text)));
