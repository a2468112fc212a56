import type { Stats } from 'node:fs';
import { rm } from 'node:fs/promises';
import { each } from '../disk/pace.ts';
import { copyTo, except, look } from '../disk/regular.ts';
import { checkSize } from '../limits.ts';
import { inTree, type Site } from '../site.ts';
import type { Entry } from './manifest.ts';

export type Copy = { path: string; from: string; editable: boolean };

/** Copies real files into a stage, having first checked their size. A hard link could be written through. */
export async function copyIn(
  site: Site,
  tree: string,
  copies: Copy[],
  on: { copied(entry: Entry): void; unreadable(path: string): Promise<void> },
): Promise<void> {
  const found: [Copy, Stats][] = [];
  let bytes = 0;
  await each(copies, async (copy) => {
    const stats = await look(copy.from).catch(except('EACCES'));
    if (!stats) return;
    found.push([copy, stats]);
    checkSize('The files in `edits`', found.length, (bytes += stats.size));
  });
  await each(found, async ([copy, real]) => {
    const staged = inTree(site, tree, copy.path);
    const options = { mode: real.mode, times: real };
    const made = await copyTo(copy.from, staged, options).catch(except('EACCES', 'ENOENT', 'ELOOP'));
    if (!made) {
      await rm(staged, { force: true });
      return on.unreadable(copy.path);
    }
    const { ino, birthtimeMs, ctimeMs, mode } = made.stats;
    on.copied({ ...copy, kind: 'copy', hash: made.hash, stamp: { ino, birthtimeMs, ctimeMs, mode } });
  });
}
