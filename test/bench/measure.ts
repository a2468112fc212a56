import { execFileSync } from 'node:child_process';

export const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

export const median = (values: number[]) => percentile(values, 0.5);

/** The results of doing something so many times, one after another. */
export async function repeat<T>(times: number, work: (round: number) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (let round = 0; round < times; round++) results.push(await work(round));
  return results;
}

/** The milliseconds that some work takes. */
export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** A process's resident memory, in MiB. */
export const memoryOf = (pid: number) => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;

export const figure = (value: number) => value.toLocaleString('en', { maximumFractionDigits: value < 20 ? 1 : 0 });

/** Prints one line of a Markdown table. */
export const row = (...cells: string[]) => console.log(`| ${cells.join(' | ')} |`);
