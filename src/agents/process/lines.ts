import type { Readable } from 'node:stream';
import type { z } from 'zod';

const LONGEST = 64 * 2 ** 20;

/** Calls back with each line. Unlike `readline` it splits only at `\n`, for JSON may hold a bare U+2028. */
export function onLines(stream: Readable, onLine: (line: string) => void): void {
  let partial = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    const [first = '', ...rest] = chunk.split('\n');
    // An endless line is cut short before it can use up Banto's memory.
    if (partial.length < LONGEST) partial += first;
    for (const next of rest) {
      onLine(partial);
      partial = next;
    }
  });
}

/** Reads a line of JSON. One that is not JSON, or has another shape, gives nothing. */
export function parseLine<T>(shape: z.ZodType<T>, line: string): T | undefined {
  try {
    return shape.safeParse(JSON.parse(line)).data;
  } catch {
    return undefined;
  }
}
