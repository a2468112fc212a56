import { availableParallelism } from 'node:os';
import { type Child, finishesIn } from './launch.ts';

/** A CLI that is silent for this long is waiting for something, such as an MCP server, and not using a core. */
const STARTING_MS = 1000;

/**
 * Lets as many CLIs be starting as there are cores; the others wait in line. Starting takes a whole core until the
 * CLI first prints, so more at once would be no sooner ready, and would keep Banto's event loop waiting for one.
 */
export function stagger(width = availableParallelism()): (start: () => Promise<Child>) => Promise<Child> {
  const waiting: (() => void)[] = [];
  let free = width;

  function makeWay(): void {
    const next = waiting.shift();
    if (next) next();
    else free++;
  }

  return async (start) => {
    if (free > 0) free--;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    const starting = start();
    void starting.then(untilStarted).then(makeWay, makeWay);
    return starting;
  };
}

function untilStarted({ stdout, gone }: Child): Promise<unknown> {
  const printed = new Promise((resolve) => stdout.once('data', resolve));
  return finishesIn(STARTING_MS, Promise.race([printed, gone]));
}
