import { readFile, rename } from 'node:fs/promises';
import { dirname } from 'node:path';
import { except, syncFolder, withOpen } from './regular.ts';

const PER_LINE = 1000;

async function saveLines(path: string, lines: Iterable<unknown>, durable: boolean): Promise<void> {
  await withOpen([`${path}.new`, 'w'], async (file) => {
    for (const line of lines) await file.writeFile(`${JSON.stringify(line)}\n`);
    if (durable) await file.sync();
  });
  await rename(`${path}.new`, path);
  if (durable) await syncFolder(dirname(path));
}

/** Saves JSON whole or not at all. A `durable` record survives a power cut too. */
export const saveRecord = (path: string, value: unknown, durable = true): Promise<void> =>
  saveLines(path, [value], durable);

/** Reads what `saveRecord` wrote, if it did. */
export async function loadRecord<T>(path: string): Promise<T | undefined> {
  const text = await readFile(path, 'utf8').catch(except('ENOENT'));
  return text ? (JSON.parse(text) as T) : undefined;
}

/** Saves a list of any length, in lines that are each quick to parse. */
export function saveList(path: string, items: readonly unknown[]): Promise<void> {
  const lines = Array.from({ length: Math.ceil(items.length / PER_LINE) }, (_, line) =>
    items.slice(line * PER_LINE, (line + 1) * PER_LINE),
  );
  return saveLines(path, lines, false);
}

/** Reads a file whose lines are JSON lists. A line that a crash cut short was never relied on, and is left out. */
export async function loadList<T>(path: string, take: (item: T) => void): Promise<void> {
  await withOpen([path, 'r'], async (file) => {
    for await (const line of file.readLines({ autoClose: false })) {
      for (const item of parsed<T>(line)) take(item);
    }
  });
}

function parsed<T>(line: string): T[] {
  try {
    return JSON.parse(line) as T[];
  } catch {
    return [];
  }
}
