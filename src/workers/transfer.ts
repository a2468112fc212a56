import { open } from 'node:fs/promises';
import { BEAT_MS, type Link } from './link.ts';
import { PIECE_BYTES } from './wire.ts';

const LONGEST_WAIT_MS = 16 * BEAT_MS;

/** Answers requests for the pieces of any parcel that `fileOf` knows. */
export function serveParcels(link: Link, fileOf: (parcel: string) => string | undefined): void {
  async function send(to: string, parcel: string, at: number, path: string): Promise<void> {
    const file = await open(path);
    const read = file.read(Buffer.allocUnsafe(PIECE_BYTES), 0, PIECE_BYTES, at);
    const { buffer, bytesRead } = await read.finally(() => file.close());
    await link.send(to, { type: 'piece', parcel, at, data: buffer.toString('base64', 0, bytesRead) });
  }
  link.listen((message) => {
    if (message.type !== 'want') return;
    const path = fileOf(message.parcel);
    // The file goes once its run is over, and then nobody needs it.
    if (path !== undefined) send(message.from, message.parcel, message.at, path).catch(() => {});
  });
}

type Source = { me: string; peer: string; parcel: string; bytes: number };

/** Saves a parcel, asking for each piece until it comes, so that a restart of Redis or of the peer only delays it. */
export async function fetchParcel(link: Link, source: Source, path: string, signal: AbortSignal): Promise<void> {
  const file = await open(path, 'w', 0o600);
  try {
    for (let at = 0; at < source.bytes; at += PIECE_BYTES) {
      const piece = await fetchPiece(link, source, at, signal);
      if (piece.length !== Math.min(PIECE_BYTES, source.bytes - at)) throw new Error('It is not of the stated size.');
      await file.writeFile(piece);
    }
  } finally {
    await file.close();
  }
}

function fetchPiece(link: Link, { me, peer, parcel }: Source, at: number, signal: AbortSignal): Promise<Buffer> {
  signal.throwIfAborted();
  const { promise, resolve, reject } = Promise.withResolvers<Buffer>();
  const abort = () => reject(signal.reason);
  let timer: NodeJS.Timeout;
  function ask(wait: number): void {
    void link.send(peer, { type: 'want', from: me, parcel, at });
    timer = setTimeout(ask, wait, link.connected() ? Math.min(2 * wait, LONGEST_WAIT_MS) : BEAT_MS);
  }
  const unlisten = link.listen((message) => {
    if (message.type === 'piece' && message.parcel === parcel && message.at === at)
      resolve(Buffer.from(message.data, 'base64'));
  });
  signal.addEventListener('abort', abort);
  ask(BEAT_MS);
  return promise.finally(() => {
    clearTimeout(timer);
    unlisten();
    signal.removeEventListener('abort', abort);
  });
}
