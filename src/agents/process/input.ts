import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { Child } from './launch.ts';

/** A multiple of three, so that the pieces join into one base64 text. */
const PIECE_BYTES = 3 * 2 ** 17;

/**
 * Sends messages to a command, in order, each as a line of JSON.
 * A `DataView` in one is written as base64, in pieces, so that the event loop runs meanwhile.
 */
export function jsonLinesTo(child: Child): (message: object) => void {
  let sent = Promise.resolve();
  async function send(message: object): Promise<void> {
    for (const piece of piecesOf(message)) {
      await child.write(piece);
      await setImmediate();
    }
  }
  return (message) => void (sent = sent.then(() => send(message)));
}

function* piecesOf(message: object): Generator<string> {
  const gap = randomUUID();
  const held: Buffer[] = [];
  const json = JSON.stringify(message, (_key, value: unknown) => {
    if (!(value instanceof DataView)) return value;
    held.push(Buffer.from(value.buffer, value.byteOffset, value.byteLength));
    return gap;
  });
  for (const text of `${json}\n`.split(gap)) {
    yield text;
    const bytes = held.shift() ?? Buffer.alloc(0);
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.toString('base64', at, at + PIECE_BYTES);
  }
}
