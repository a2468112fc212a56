import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Refusal } from '../../core/job/verdict.ts';
import { except, hashAt, look } from '../disk/regular.ts';
import { ancestors } from '../paths.ts';
import { type Site, underGit } from '../site.ts';

/** One change to one real file, or the reason for making none. `made` is the outermost folder created for it. */
export type Step = { path: string } & (
  | { op: 'create'; hash: string; temp: string; made?: string }
  /** `old` is where the version with the hash `base` is kept. */
  | { op: 'replace'; hash: string; temp: string; base: string; old: string }
  | { op: 'delete'; base: string; old: string }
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
export async function wayTo(site: Site, path: string): Promise<{ why?: Refusal; blocker?: string; made?: string }> {
  if (underGit(site, path)) return { why: 'git' };
  const folders = ancestors(path);
  const root = folders.findIndex((folder) => folder === site.memory || site.roots.includes(folder));
  if (root < 0) return { why: site.roots.includes(path) ? 'not-regular' : 'outside-scope' };
  for (const folder of folders.slice(0, root).reverse()) {
    const stats = await look(folder);
    if (!stats) return { made: folder };
    if (stats.isSymbolicLink()) return { why: 'not-regular' };
    if (!stats.isDirectory()) return { why: 'unwritable', blocker: folder };
  }
  return {};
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
