import { chmodSync, type Dirent, opendirSync } from 'node:fs';
import { chmod, opendir, rmdir, unlink } from 'node:fs/promises';
import { dirname } from 'node:path';
import { lookDirect } from './direct.ts';
import { each, pause } from './pace.ts';
import { except, look } from './regular.ts';

/** A folder's entries, read in pieces so that a huge one does not hold up the event loop. */
export async function list(folder: string): Promise<Dirent[]> {
  const entries: Dirent[] = [];
  for await (const entry of await opendir(folder, { bufferSize: 512 })) entries.push(entry);
  return entries;
}

/**
 * Visits everything below a folder of the store, level by level, entering the folders for which `visit` is true.
 * A job may have taken the permissions off its folders, so they are given back on the way.
 */
export async function walk(
  top: string,
  visit: (path: string, entry: Dirent) => Promise<boolean> | boolean,
): Promise<void> {
  const folders = [top];
  for (const folder of folders) {
    await pause();
    const stats = lookDirect(folder);
    if (!stats?.isDirectory()) continue;
    if ((stats.mode & 0o700) !== 0o700) chmodSync(folder, stats.mode | 0o700);
    const entries = opendirSync(folder, { bufferSize: 512 });
    try {
      for (let entry = entries.readSync(); entry; entry = entries.readSync()) {
        const path = `${folder}/${entry.name}`;
        if ((await visit(path, entry)) && entry.isDirectory()) folders.push(path);
        await pause();
      }
    } finally {
      entries.closeSync();
    }
  }
}

/** Removes something in the store, whatever modes and names a job left in it, following no link. */
export async function removeTree(path: string | Buffer): Promise<void> {
  const stats = await look(path);
  if (!stats?.isDirectory()) return unlink(path).catch(except('ENOENT'));
  await chmod(path, 0o700);
  const folders: Buffer[] = [];
  const files: Buffer[] = [];
  // Latin-1 keeps the bytes of a name that is not UTF-8.
  for await (const entry of await opendir(path, { encoding: 'latin1', bufferSize: 512 })) {
    const inner = Buffer.concat([Buffer.from(path), Buffer.from(`/${entry.name}`, 'latin1')]);
    (entry.isDirectory() ? folders : files).push(inner);
  }
  await each(files, unlink);
  for (const folder of folders) await removeTree(folder);
  await rmdir(path);
}

/** Whether `path` is a folder of the store that is reached from `top` through folders alone, with no link on the way. */
export function isPlainFolder(top: string, path: string): boolean {
  if (path.length > top.length && !isPlainFolder(top, dirname(path))) return false;
  return lookDirect(path)?.isDirectory() ?? false;
}
