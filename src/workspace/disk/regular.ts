import { createHash, type Hash } from 'node:crypto';
import { constants, type Stats } from 'node:fs';
import { type FileHandle, lstat, open } from 'node:fs/promises';

const CHUNK = 256 * 1024;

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

/** Opens a file for `use`. It follows no link, waits for no FIFO, and fails with ELOOP unless the file is regular. */
export async function withRegular<T>(
  path: string,
  use: (file: FileHandle, stats: Stats) => Promise<T>,
  flags = constants.O_RDONLY,
): Promise<T> {
  return withOpen([path, flags | constants.O_NOFOLLOW | constants.O_NONBLOCK], async (file) => {
    const stats = await file.stat();
    if (!stats.isFile()) throw Object.assign(new Error(`${path} is not a regular file.`), { code: 'ELOOP' });
    return use(file, stats);
  });
}

/** Up to `length` bytes from a position. */
export async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

/** Hands a source to `take` in pieces small enough to work on between turns of the event loop, until it says `stop`. */
export async function scan(source: Source, take: (chunk: Buffer) => unknown, from = 0): Promise<void> {
  const pump = async (size: number, read: (at: number, length: number) => Promise<Buffer>) => {
    for (let at = from; at < size;) {
      const chunk = await read(at, Math.min(CHUNK, size - at));
      if (chunk.length === 0 || (await take(chunk)) === 'stop') return;
      at += chunk.length;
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

/** Copies a source to a path that must be free, and tells what was written. `mode` is kept exactly, without setuid. */
export async function copyTo(
  source: Source,
  path: string,
  options: { mode?: number | undefined; sync?: boolean; times?: Stats } = {},
): Promise<{ hash: string; stats: Stats }> {
  const hash = createHash('sha256');
  return withOpen([path, 'wx', options.mode === undefined ? 0o666 : 0o600], async (file) => {
    await scan(source, (chunk) => (hash.update(chunk), file.writeFile(chunk)));
    // Volumes without modes (FAT, some network shares) refuse this, and lose nothing by it.
    if (options.mode !== undefined) await file.chmod(options.mode & 0o777).catch(except('EPERM', 'ENOTSUP'));
    if (options.times) await file.utimes(options.times.atime, options.times.mtime);
    if (options.sync) await file.sync();
    return { hash: hash.digest('hex'), stats: await file.stat() };
  });
}

/** Makes the names in a folder survive a power cut. */
export async function syncFolder(path: string): Promise<void> {
  await withOpen([path, 'r'], (folder) => folder.sync()).catch(except('EINVAL', 'ENOTSUP', 'ENOENT', 'EACCES'));
}
