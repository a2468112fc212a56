import { existsSync, rmSync } from 'node:fs';
import { lstat, mkdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';
import { SetupError } from '../core/setup-error.ts';
import { digest } from './identity.ts';

const RETRY_MS = 250;
const SQLITE_BUSY = 5;

/** Locks a file, unless someone has, and gives what unlocks it. A frozen process keeps its locks; a dead one does not. */
export function tryLock(file: string): (() => void) | undefined {
  // SQLite is Node's only way to the system's file locks.
  const database = new DatabaseSync(file);
  try {
    database.exec('PRAGMA journal_mode=MEMORY; BEGIN EXCLUSIVE');
    return () => database.close();
  } catch (error) {
    database.close();
    if ((error as { errcode?: number }).errcode === SQLITE_BUSY) return undefined;
    throw error;
  }
}

async function lockFolder(): Promise<string> {
  const folder = join(tmpdir(), `banto-locks-${process.getuid?.()}`);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const stats = await lstat(folder);
  if (stats.isDirectory() && stats.uid === process.getuid?.()) return folder;
  throw new SetupError(`${folder} belongs to someone else. Remove it, or set TMPDIR to another folder.`);
}

/** Takes these locks, which all of this user's workers on this machine share, and marks the claim as alive there. */
export async function holdLocks(claim: string, names: string[], signal: AbortSignal): Promise<() => void> {
  const folder = await lockFolder();
  const mark = join(folder, `claim-${claim}`);
  const held: (() => void)[] = [];
  function release(): void {
    rmSync(mark, { force: true });
    for (const unlock of held.splice(0)) unlock();
  }
  try {
    for (const file of [...names.toSorted().map((name) => join(folder, digest(name))), mark]) {
      let unlock = tryLock(file);
      for (; !unlock; unlock = tryLock(file)) await setTimeout(RETRY_MS, undefined, { signal });
      held.push(unlock);
    }
    return release;
  } catch (error) {
    release();
    throw error;
  }
}

/** The claims whose workers died on this machine, which ended their jobs too. Each left its mark behind, unlocked. */
export async function deadAmong(claims: string[]): Promise<string[]> {
  if (claims.length === 0) return [];
  const folder = await lockFolder();
  return claims.filter((claim) => {
    const mark = join(folder, `claim-${claim}`);
    const unlock = existsSync(mark) ? tryLock(mark) : undefined;
    unlock?.();
    return unlock !== undefined;
  });
}
