import { createHash, type Hash } from 'node:crypto';
import { constants, type Stats } from 'node:fs';
import { type FileHandle, lstat, open } from 'node:fs/promises';
import { pause } from './pace.ts';

/** The most bytes that are read, hashed or written between turns of the event loop. */
export const CHUNK = 256 * 1024;

/** Opens for reading without following a link or waiting for a FIFO. */
export const OPEN_REGULAR = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

/** How some volumes (FAT, network shares) refuse to set a mode or a time. No bytes are lost by it. */
export const NO_MODES = ['EPERM', 'ENOTSUP', 'ENOSYS'];

/** Bytes in memory, or the path of a regular file that holds them. */
export type Source = Uint8Array | string;

/** Whether a system call failed with one of these codes. */
export const failedWith = (error: unknown, ...codes: string[]): boolean =>
  error instanceof Error && 'code' in error && codes.includes(String(error.code));

/** A `catch` handler that turns these failures into `undefined`. */
export const except =
  (...codes: string[]) =>
  (error: unknown): undefined => {
    if (!failedWith(error, ...codes)) throw error;
    return undefined;
  };

/** What is at a path, without following a link there. */
export const look = (path: string | Buffer): Promise<Stats | undefined> =>
  lstat(path).catch(except('ENOENT', 'ENOTDIR'));

/** Opens a path for `use`, and closes it afterwards. */
export async function withOpen<T>(
  [path, flags, mode]: [path: string, flags: string | number, mode?: number],
  use: (file: FileHandle) => Promise<T>,
): Promise<T> {
  const file = await open(path, flags, mode);
  try {
    return await use(file);
  } finally {
    await file.close();
  }
}

/** The failure to open what is not a regular file. It has the code that a link gives. */
export const notRegular = (path: string): Error =>
  Object.assign(new Error(`${path} is not a regular file.`), { code: 'ELOOP' });

/** Opens a regular file for `use`. */
export async function withRegular<T>(
  path: string,
  use: (file: FileHandle, stats: Stats) => Promise<T>,
  flags = constants.O_RDONLY,
): Promise<T> {
  return withOpen([path, flags | OPEN_REGULAR], async (file) => {
    const stats = await file.stat();
    if (!stats.isFile()) throw notRegular(path);
    return use(file, stats);
  });
}

/** Up to `length` bytes from a position. */
export async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

/** The bytes of a regular file, if one small read gives them all; otherwise its path, to be read in pieces. */
export const load = (path: string): Promise<Source> =>
  withRegular<Source>(path, async (file, { size }) => {
    const bytes = size > CHUNK ? undefined : await readAt(file, 0, size);
    return bytes?.length === size ? bytes : path;
  });

/** Up to `length` bytes from the start of a source. */
export async function startOf(source: Source, length: number): Promise<Buffer> {
  if (typeof source !== 'string') return Buffer.from(source.subarray(0, length));
  return withRegular(source, (file, { size }) => readAt(file, 0, Math.min(size, length)));
}

/** Hands a source to `take` in pieces small enough to work on between turns of the event loop, until it says `stop`. */
export async function scan(source: Source, take: (chunk: Buffer) => unknown, from = 0): Promise<void> {
  const pump = async (size: number, read: (at: number, length: number) => Promise<Buffer>) => {
    for (let at = from; at < size;) {
      const chunk = await read(at, Math.min(CHUNK, size - at));
      if (chunk.length === 0 || (await take(chunk)) === 'stop') return;
      at += chunk.length;
      await pause();
    }
  };
  if (typeof source !== 'string') return pump(source.length, async (at, n) => Buffer.from(source.subarray(at, at + n)));
  return withRegular(source, (file, { size }) => pump(size, (at, length) => readAt(file, at, length)));
}

/** The SHA-256 of a source. */
export async function hashOf(source: Source): Promise<string> {
  const hash = createHash('sha256');
  await scan(source, (chunk) => hash.update(chunk));
  return hash.digest('hex');
}

/** The SHA-256 of a file's first bytes, unfinished so that more can be added. */
export async function hashOfStart(path: string, length: number): Promise<Hash> {
  const hash = createHash('sha256');
  let left = length;
  await scan(path, (chunk) => {
    hash.update(chunk.subarray(0, left));
    return (left -= chunk.length) <= 0 && 'stop';
  });
  return hash;
}

/** The hash of the regular file at a path, if there is one. */
export const hashAt = (path: string): Promise<string | undefined> =>
  hashOf(path).catch(except('ENOENT', 'ENOTDIR', 'ELOOP', 'ENXIO'));

/** Copies a source to a path that must be free, and gives the hash of what was written. `mode` loses its setuid. */
export async function copyTo(
  source: Source,
  path: string,
  options: { mode?: number | undefined; sync?: boolean; times?: Stats | undefined } = {},
): Promise<string> {
  const hash = createHash('sha256');
  await withOpen([path, 'wx', options.mode === undefined ? 0o666 : 0o600], async (file) => {
    await scan(source, (chunk) => {
      hash.update(chunk);
      return file.writeFile(chunk);
    });
    if (options.mode !== undefined) await file.chmod(options.mode & 0o777).catch(except(...NO_MODES));
    if (options.times) await file.utimes(options.times.atime, options.times.mtime).catch(except(...NO_MODES));
    if (options.sync) await file.sync();
  });
  return hash.digest('hex');
}

/** Makes the names in a folder survive a power cut. One that has gone, or given its name to a file, needs nothing. */
export async function syncFolder(path: string): Promise<void> {
  const synced = withOpen([path, constants.O_RDONLY | constants.O_DIRECTORY], (folder) => folder.sync());
  await synced.catch(except('EINVAL', 'ENOTSUP', 'ENOENT', 'ENOTDIR', 'EACCES'));
}
