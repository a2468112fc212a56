import type { Readable } from 'node:stream';
import type { z } from 'zod';
import type { Child, Exit } from './launch.ts';

const LONGEST_LINE = 64 * 2 ** 20;
const LONGEST_OUTPUT = 4 * 2 ** 20;

/** Calls back with each line. Unlike `readline` it splits only at `\n`, for JSON may hold a bare U+2028. */
export function onLines(stream: Readable, onLine: (line: string) => void): void {
  let partial = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    const [first = '', ...rest] = chunk.split('\n');
    // An endless line is cut short before it can use up Banto's memory.
    if (partial.length < LONGEST_LINE) partial += first;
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

/** Gives a command its whole input and waits until it is gone. Rejects, once it is, if it printed without end. */
export async function capture(child: Child, input: string): Promise<Exit & { stdout: string }> {
  let stdout = '';
  child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
    if (stdout.length > LONGEST_OUTPUT) return;
    stdout += chunk;
    if (stdout.length > LONGEST_OUTPUT) void child.end(0);
  });
  void child.write(input);
  child.closeInput();
  const exit = await child.gone;
  if (stdout.length > LONGEST_OUTPUT)
    throw new Error('The program printed more than four million characters, and was ended.');
  return { ...exit, stdout };
}
