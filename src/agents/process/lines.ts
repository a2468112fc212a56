import type { Readable } from 'node:stream';

/** Calls back with each line. Unlike `readline` it splits only at `\n`, for JSON may hold a bare U+2028. */
export function onLines(stream: Readable, onLine: (line: string) => void): void {
  let partial = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    const [first = '', ...rest] = chunk.split('\n');
    partial += first;
    for (const next of rest) {
      onLine(partial);
      partial = next;
    }
  });
}
