import { randomUUID } from 'node:crypto';
import { constants, lstatSync, renameSync, type Stats, unlinkSync } from 'node:fs';
import { copyFile, link, rm, unlink } from 'node:fs/promises';
import { join } from 'node:path';
import { loadDirect, loadReal, lookDirect } from '../disk/direct.ts';
import { copyTo, except, failedWith, hashOf, look, type Source } from '../disk/regular.ts';
import { moved, numbered } from '../paths.ts';
import type { Site } from '../site.ts';
import { spoilsEncoding } from './encoding.ts';
import { type Attempt, type Intend, makeFolders, type Step, temporary, type Versions, wayTo } from './step.ts';

const NO_HARD_LINKS = ['EPERM', 'ENOTSUP', 'ENOSYS', 'EXDEV', 'EMLINK'];

/** New bytes for a real file. */
type Put = {
  path: string;
  /** The bytes, or a file in the store. */
  source: Source;
  /** By default the mode of the file that is there, or else that of the source. */
  mode?: number | undefined;
  /** The mode for a folder that has to be made, by its level above the file, from 0. */
  folderMode?: (level: number) => number | undefined;
  /** Whether the version with this hash, or no file at all, may give way. */
  replaces(hash: string | undefined): boolean;
  /** What to do when it may not: save under another name, or nothing. */
  otherwise: 'beside' | 'leave';
  /** Set when the bytes are an old version coming back, whatever their encoding. */
  restoring?: boolean;
};

/** What a file is written from. */
type Content = Pick<Put, 'source' | 'mode' | 'folderMode'> & { hash: string; times: Stats | undefined };

/** Creates or replaces a file, keeping the old version. */
export const put =
  (site: Site, versions: Versions, order: Put): Attempt =>
  async (intend) => {
    const { path } = order;
    const { why, blocker, made } = await wayTo(site, path);
    const beside = order.otherwise === 'beside';
    if (blocker && beside) {
      const folder = await freeName(blocker, (stats) => stats.isDirectory());
      return put(site, versions, { ...order, path: moved(path, blocker, folder) })(intend);
    }
    if (why) return { op: 'refuse', path, why };
    const there = await look(path);
    const real = there?.isFile() ? there : undefined;
    const content = await contentOf(order, real);
    if (!there && order.replaces(undefined)) return create(path, content, made, intend);

    const current = real && (await readable(site, path, real));
    if (real && current) {
      const { hash } = content;
      const sameMode = order.mode === undefined || (order.mode & 0o777) === (real.mode & 0o777);
      const allowed = order.replaces(current.hash);
      if (current.hash === hash && (sameMode || !allowed)) return { op: 'same', path, hash };
      if (allowed) {
        const spoils = !order.restoring && (await spoilsEncoding(current.source, content.source));
        if (spoils) return { op: 'refuse', path, why: 'encoding' };
        return replace(versions, { path, base: current.hash, real }, content, intend);
      }
    }
    if (beside) return create(await freeName(path), content, made, intend);
    if (there && !current) return { op: 'refuse', path, why: real ? 'unwritable' : 'not-regular' };
    return { op: 'left', path, hash: current?.hash ?? '' };
  };

/** Brings back the version that a step replaced or deleted, unless later work is there. */
export const restore = (
  site: Site,
  versions: Versions,
  step: Step & { op: 'replace' | 'delete' },
  otherwise: Put['otherwise'],
): Attempt =>
  put(site, versions, {
    path: step.path,
    source: step.old,
    mode: lookDirect(step.old)?.mode,
    folderMode: (level) => (step.op === 'delete' ? step.folderModes[level] : undefined),
    replaces: (hash) => hash === (step.op === 'replace' ? step.hash : undefined),
    otherwise,
    restoring: true,
  });

/** Deletes a file if it still has the hash `base`, keeping it as an old version. */
export const remove =
  (site: Site, versions: Versions, path: string, base: string): Attempt =>
  async (intend) => {
    const { why, folderModes = [] } = await wayTo(site, path);
    if (why) return { op: 'refuse', path, why };
    const real = await look(path);
    if (!real) return { op: 'same', path, hash: '' };
    const hash = real.isFile() ? await hashOf(await loadReal(path, real, site.volume)) : '';
    if (hash !== base) return { op: 'left', path, hash };
    const step = { op: 'delete', path, base, old: join(versions.folder, randomUUID()), folderModes } as const;
    await intend(step);
    return (await swap(versions, step, real, () => unlinkSync(path))) ? step : undefined;
  };

async function contentOf(order: Put, real: Stats | undefined): Promise<Content> {
  const stored = typeof order.source === 'string' ? lookDirect(order.source) : undefined;
  const source = typeof order.source === 'string' ? loadDirect(order.source) : order.source;
  const mode = order.mode ?? real?.mode ?? stored?.mode;
  return { source, hash: await hashOf(source), mode, folderMode: order.folderMode, times: stored };
}

async function readable(site: Site, path: string, real: Stats): Promise<{ source: Source; hash: string } | undefined> {
  const source = await loadReal(path, real, site.volume).catch(except('EACCES'));
  return source === undefined ? undefined : { source, hash: await hashOf(source) };
}

async function freeName(path: string, willDo = (_stats: Stats) => false): Promise<string> {
  for (let n = 2; ; n++) {
    const stats = await look(numbered(path, n));
    if (!stats || willDo(stats)) return numbered(path, n);
  }
}

async function create(path: string, content: Content, made: string | undefined, intend: Intend) {
  const step = { op: 'create', path, hash: content.hash, temp: temporary(path), ...(made && { made }) } as const;
  await intend(step);
  if (made) await makeFolders(path, made, content.folderMode);
  const commit = async () => {
    try {
      // Neither call can overwrite.
      if (!(await hardLink(step.temp, path))) await copyFile(step.temp, path, constants.COPYFILE_EXCL);
      return true;
    } catch (error) {
      if (failedWith(error, 'EEXIST')) return false;
      throw error;
    }
  };
  return (await withTemporary(step.temp, content, commit)) ? step : undefined;
}

async function replace(
  versions: Versions,
  { path, base, real }: { path: string; base: string; real: Stats },
  content: Content,
  intend: Intend,
) {
  const old = join(versions.folder, randomUUID());
  const step = { op: 'replace', path, hash: content.hash, base, temp: temporary(path), old } as const;
  await intend(step);
  const commit = () => swap(versions, step, real, () => renameSync(step.temp, path));
  // A replaced file gets a new time, or build tools would take it for up to date.
  return (await withTemporary(step.temp, { ...content, times: undefined }, commit)) ? step : undefined;
}

/** Gives a file a second name, if the volume can. */
const hardLink = (path: string, name: string) => link(path, name).then(() => true, except(...NO_HARD_LINKS));

async function withTemporary(temp: string, content: Content, commit: () => Promise<boolean>): Promise<boolean> {
  const { source, hash, mode, times } = content;
  try {
    return (await copyTo(source, temp, { mode, times, sync: true })) === hash && (await commit());
  } finally {
    await unlink(temp).catch(except('ENOENT'));
  }
}

/** Keeps the real file as `old`, then runs `act` unless the file has changed since it was `seen`. */
async function swap(
  versions: Versions,
  step: { path: string; base: string; old: string },
  seen: Stats,
  act: () => void,
): Promise<boolean> {
  // A hard link also keeps what a program that has the file open writes later. Another name for it could change it.
  const linked = seen.nlink === 1 && (await hardLink(step.path, step.old));
  if (!linked) await copyTo(step.path, step.old, { mode: seen.mode, times: seen, sync: true });
  await versions.sync();
  const intact = (await hashOf(loadDirect(step.old))) === step.base;
  // Synchronous, so that the owner has microseconds rather than a turn of the event loop to save in between.
  const now = lstatSync(step.path, { throwIfNoEntry: false });
  if (intact && now?.ino === seen.ino && now.mtimeMs === seen.mtimeMs && now.size === seen.size) {
    act();
    return true;
  }
  await rm(step.old);
  return false;
}
