import { randomUUID } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Refusal } from '../../core/job/verdict.ts';
import { except, hashAt, look } from '../disk/regular.ts';
import { ancestors, containsPath } from '../paths.ts';
import { type Site, underGit } from '../site.ts';

/** One change to one real file, or the reason for making none. `made` is the outermost folder created for it. */
export type Step = { path: string } & (
  | { op: 'create'; hash: string; temp: string; made?: string }
  /** `old` is where the version with the hash `base` is kept. */
  | { op: 'replace'; hash: string; temp: string; base: string; old: string }
  /** `folderModes` are those of the folders above it, nearest first. */
  | { op: 'delete'; base: string; old: string; folderModes: number[] }
  /** `gap` is the line break put in front of `text`; `fresh` is set when there was no file. */
  | { op: 'append'; offset: number; gap: string; text: string; fresh: boolean; made?: string }
  | { op: 'truncate'; offset: number }
  /** The file was already as wanted. */
  | { op: 'same'; hash: string }
  /** Another version is there, and was left alone. */
  | { op: 'left'; hash: string }
  | { op: 'refuse'; why: Refusal }
);

/** Records a step durably. It is called before the step's first effect. */
export type Intend = (step: Step) => Promise<unknown>;

/** Looks at the real file, intends and acts. It gives `undefined`, having changed nothing, when the file moved on. */
export type Attempt = (intend: Intend) => Promise<Step | undefined>;

/** The folder in the store where a key's old versions go. `sync` makes the names in it survive a power cut. */
export type Versions = { folder: string; sync(): Promise<unknown> };

/** A free name beside a file, for its next version while that is being written. */
export const temporary = (path: string): string => join(dirname(path), `.banto-${randomUUID()}.tmp`);

/** Whether `temporary` made this name. */
export const isTemporary = (name: string): boolean => /^\.banto-[\da-f-]{36}\.tmp$/.test(name);

/** What stands between a root and a path: a link or `.git`, a file where a folder is needed, or folders to be made. */
export type Way = {
  why?: Refusal;
  blocker?: string;
  made?: string;
  /** When the way is clear: the modes of its folders, nearest to the path first. */
  folderModes?: number[];
};

/** Looks at each folder between a root and a path. */
export async function wayTo(site: Site, path: string): Promise<Way> {
  if (underGit(site, path)) return { why: 'git' };
  const folders = ancestors(path);
  const root = folders.findIndex((folder) => folder === site.memory || site.roots.includes(folder));
  if (root < 0) return { why: site.roots.includes(path) ? 'not-regular' : 'outside-scope' };
  const folderModes: number[] = [];
  for (const folder of folders.slice(0, root).reverse()) {
    const stats = await look(folder);
    if (!stats) return { made: folder };
    if (stats.isSymbolicLink()) return { why: 'not-regular' };
    if (!stats.isDirectory()) return { why: 'unwritable', blocker: folder };
    folderModes.unshift(stats.mode);
  }
  return { folderModes };
}

/** Makes the folders from `made` down to a file. `modeAt(0)` is the mode for the nearest, so that private ones stay so. */
export async function makeFolders(path: string, made: string, modeAt?: (level: number) => number | undefined) {
  const folders = ancestors(path);
  const missing = folders.slice(0, folders.indexOf(made) + 1);
  for (const [level, folder] of [...missing.entries()].reverse()) {
    const mode = ((modeAt?.(level) ?? 0o777) & 0o777) | 0o700;
    await mkdir(folder, { mode }).catch(except('EEXIST'));
  }
}

/** A step as the sequel to an unfinished try, whose folders and empty file are still the step's to undo. */
export function resumed(step: Step, tried: Step | undefined): Step {
  if ((step.op !== 'create' && step.op !== 'append') || tried?.op !== step.op) return step;
  const made = tried.made && containsPath(tried.made, step.path) ? { made: tried.made } : {};
  const fresh = step.op === 'append' && step.offset === 0 && 'fresh' in tried && tried.fresh;
  return { ...step, ...made, ...(fresh && { fresh }) };
}

/** After a crash: whether a step on a whole file took effect. Its temporary file is cleared away. */
export async function landed(step: Step): Promise<boolean> {
  switch (step.op) {
    case 'create':
    case 'replace': {
      const [temp, real] = await Promise.all([look(step.temp), look(step.path)]);
      await rm(step.temp, { force: true });
      if (step.op === 'replace' && !(await look(step.old))) return false;
      if (temp && temp.ino === real?.ino) return true;
      return (await hashAt(step.path).catch(except('EACCES'))) === step.hash;
    }
    case 'delete':
      return !(await look(step.path)) && (await look(step.old)) !== undefined;
    case 'truncate':
      return (await look(step.path))?.size === step.offset;
    default:
      return false;
  }
}
