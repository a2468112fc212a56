import { mkdir, mkdtemp, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';

/** A private folder that is removed after use. */
type Folder = { path: string; remove(): Promise<void> };

// What can't be removed now is swept at a later start, and is no reason to fail a run that has ended.
const remove = (path: string) => rm(path, { recursive: true, force: true }).catch(() => {});

/** Makes a folder that only this user can enter, named after this process. */
export async function makeFolder(parent: string): Promise<Folder> {
  await mkdir(parent, { recursive: true });
  const path = await mkdtemp(join(parent, `banto-${process.pid}-`));
  return { path, remove: () => remove(path) };
}

/** Removes the folders of Bantos that are dead. Those of a live one stay: `banto doctor` may run beside the bot. */
export async function sweepFolders(parent: string): Promise<void> {
  for (const name of await readdir(parent).catch(() => [])) {
    const pid = /^banto-(\d+)-/.exec(name)?.[1];
    if (pid && !isAlive(Number(pid))) await remove(join(parent, name));
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Like `makeFolder`, for Unix sockets, whose whole path must fit in about a hundred bytes. */
export const makeSocketFolder = (parent: string): Promise<Folder> =>
  makeFolder(Buffer.byteLength(parent) <= 70 ? parent : '/tmp');
