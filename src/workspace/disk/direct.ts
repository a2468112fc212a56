// A call through the thread pool costs five times what it does directly, which shows with thousands of small files.
// Direct calls block, so they are for the store's volume, which is local, and for loops that call `pause`.
import { hash } from 'node:crypto';
import * as fs from 'node:fs';
import { CHUNK, except, load, NO_MODES, notRegular, OPEN_REGULAR, type Source } from './regular.ts';

/** What is at a path, without following a link there. */
export function lookDirect(path: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    return except('ENOTDIR', 'ENAMETOOLONG')(error);
  }
}

/** What `load` gives, with direct calls. */
export function loadDirect(path: string): Source {
  const file = fs.openSync(path, OPEN_REGULAR);
  try {
    const stats = fs.fstatSync(file);
    if (!stats.isFile()) throw notRegular(path);
    if (stats.size > CHUNK) return path;
    const bytes = Buffer.allocUnsafe(stats.size);
    return fs.readSync(file, bytes) === stats.size ? bytes : path;
  } finally {
    fs.closeSync(file);
  }
}

/** Loads a real file, directly if it is on the store's `volume`. One without blocks may have to come from the cloud. */
export const loadReal = async (path: string, { dev, blocks }: fs.Stats, volume: number): Promise<Source> =>
  dev === volume && blocks > 0 ? loadDirect(path) : load(path);

/** Saves bytes at a path that must be free, with the mode and times of another file, and tells what was written. */
export function saveDirect(bytes: Uint8Array, path: string, like: fs.Stats): { hash: string; stats: fs.Stats } {
  const file = fs.openSync(path, 'wx', 0o600);
  try {
    fs.writeFileSync(file, bytes);
    fs.futimesSync(file, like.atime, like.mtime);
    try {
      fs.fchmodSync(file, like.mode & 0o777);
    } catch (error) {
      except(...NO_MODES)(error);
    }
    return { hash: hash('sha256', bytes), stats: fs.fstatSync(file) };
  } finally {
    fs.closeSync(file);
  }
}
