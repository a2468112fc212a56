import { randomUUID } from 'node:crypto';
import { constants, lstatSync, renameSync, type Stats, unlinkSync } from 'node:fs';
import { copyFile, link, mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { copyTo, except, failedWith, hashOf, look, type Source, syncFolder } from '../disk/regular.ts';
import { moved, numbered } from '../paths.ts';
import type { Site } from '../site.ts';
import { spoilsEncoding } from './encoding.ts';
import { type Attempt, type Intend, type Step, temporary, wayTo } from './step.ts';

const NO_HARD_LINKS = ['EPERM', 'ENOTSUP', 'ENOSYS', 'EXDEV', 'EMLINK'];

/** New bytes for a real file. */
export type Put = {
  path: string;
  source: Source;
  /** By default a replaced file keeps its mode. */
  mode?: number | undefined;
  /** Whether the version with this hash, or no file at all, may give way. */
  replaces(hash: string | undefined): boolean;
  /** What to do when it may not: save under another name, or nothing. */
  otherwise: 'beside' | 'leave';
  /** Set when the bytes are an old version coming back, whatever their encoding. */
  restoring?: boolean;
};

/** Creates or replaces a file, keeping the old version in the folder `keep`. */
export const put =
  (site: Site, keep: string, order: Put): Attempt =>
  async (intend) => {
    const { path, source } = order;
    const hash = await hashOf(source);
    const { why, blocker, made } = await wayTo(site, path);
    const beside = order.otherwise === 'beside';
    if (blocker && beside) {
      const folder = await freeName(blocker, (stats) => stats.isDirectory());
      return put(site, keep, { ...order, path: moved(path, blocker, folder) })(intend);
    }
    if (why) return { op: 'refuse', path, why };
    const real = await look(path);
    if (!real && order.replaces(undefined)) return create(order, hash, made, intend);
    const base = real?.isFile() ? await hashOf(path).catch(except('EACCES')) : undefined;
    if (real && base !== undefined) {
      const sameMode = order.mode === undefined || (order.mode & 0o777) === (real.mode & 0o777);
      const allowed = order.replaces(base);
      if (base === hash && (sameMode || !allowed)) return { op: 'same', path, hash };
      if (allowed) {
        if (!order.restoring && (await spoilsEncoding(path, source))) return { op: 'refuse', path, why: 'encoding' };
        const step = { op: 'replace', path, hash, base, temp: temporary(path), old: join(keep, randomUUID()) } as const;
        return replace(step, order, real, intend);
      }
    }
    if (beside)
      return create({ ...order, path: await freeName(path), mode: order.mode ?? real?.mode }, hash, made, intend);
    if (real && base === undefined) return { op: 'refuse', path, why: real.isFile() ? 'unwritable' : 'not-regular' };
    return { op: 'left', path, hash: base ?? '' };
  };

/** Deletes a file if it still has the hash `base`, keeping it in the folder `keep`. */
export const remove =
  (site: Site, keep: string, path: string, base: string): Attempt =>
  async (intend) => {
    const { why } = await wayTo(site, path);
    if (why) return { op: 'refuse', path, why };
    const real = await look(path);
    if (!real) return { op: 'same', path, hash: '' };
    const hash = real.isFile() ? await hashOf(path) : '';
    if (hash !== base) return { op: 'left', path, hash };
    const step = { op: 'delete', path, base, old: join(keep, randomUUID()) } as const;
    await intend(step);
    return (await swap(step, real, () => unlinkSync(path))) ? step : undefined;
  };

async function freeName(path: string, willDo = (_stats: Stats) => false): Promise<string> {
  for (let n = 2; ; n++) {
    const stats = await look(numbered(path, n));
    if (!stats || willDo(stats)) return numbered(path, n);
  }
}

async function create(order: Put, hash: string, made: string | undefined, intend: Intend): Promise<Step | undefined> {
  const { path } = order;
  const step = { op: 'create', path, hash, temp: temporary(path), ...(made && { made }) } as const;
  await intend(step);
  if (made) await mkdir(dirname(path), { recursive: true });
  return withTemporary(step, order.source, order.mode, async () => {
    try {
      // Neither call can overwrite.
      await link(step.temp, path).catch(async (error: unknown) => {
        except(...NO_HARD_LINKS)(error);
        await copyFile(step.temp, path, constants.COPYFILE_EXCL);
      });
      return true;
    } catch (error) {
      if (failedWith(error, 'EEXIST')) return false;
      throw error;
    }
  });
}

async function replace(step: Step & { op: 'replace' }, order: Put, real: Stats, intend: Intend) {
  await intend(step);
  const commit = () => swap(step, real, () => renameSync(step.temp, step.path));
  return withTemporary(step, order.source, order.mode ?? real.mode, commit);
}

async function withTemporary(
  step: Step & { temp: string; hash: string },
  source: Source,
  mode: number | undefined,
  commit: () => Promise<boolean>,
): Promise<Step | undefined> {
  try {
    const { hash } = await copyTo(source, step.temp, { mode, sync: true });
    return hash === step.hash && (await commit()) ? step : undefined;
  } finally {
    await rm(step.temp, { force: true });
  }
}

/** Keeps the real file as `old`, then runs `act` unless the file has changed since it was `seen`. */
async function swap(step: { path: string; base: string; old: string }, seen: Stats, act: () => void): Promise<boolean> {
  // A hard link also keeps what a program that has the file open writes later. Another name for it could change it.
  const linked = seen.nlink === 1 && (await link(step.path, step.old).then(() => true, except(...NO_HARD_LINKS)));
  if (!linked) await copyTo(step.path, step.old, { mode: seen.mode, sync: true });
  await syncFolder(dirname(step.old));
  const intact = (await hashOf(step.old)) === step.base;
  // Synchronous, so that the owner has microseconds rather than a turn of the event loop to save in between.
  const now = lstatSync(step.path, { throwIfNoEntry: false });
  if (intact && now?.ino === seen.ino && now.mtimeMs === seen.mtimeMs && now.size === seen.size) {
    act();
    return true;
  }
  await rm(step.old);
  return false;
}
