import { mkdir, rename, rmdir, unlink } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { loadList, saveList } from '../disk/records.ts';
import { except, look } from '../disk/regular.ts';
import { isPlainFolder, removeTree, walk } from '../disk/tree.ts';
import { isGitName } from '../paths.ts';
import { inTree, type Site } from '../site.ts';
import { type Entry, stageParts } from '../stage/manifest.ts';

/** The workspace's stand-in in a stage. */
export const topOf = (site: Site, key: string): string => inTree(site, stageParts(site, key).tree, site.root);

/** The regular files and the links of a stage, by their paths in the workspace. */
export async function contentsOf(site: Site, key: string): Promise<{ files: string[]; links: string[] }> {
  const top = topOf(site, key);
  const found = { files: [] as string[], links: [] as string[] };
  await walk(top, (path, entry) => {
    if (isGitName(entry.name)) return false;
    if (entry.isFile()) found.files.push(relative(top, path));
    if (entry.isSymbolicLink()) found.links.push(relative(top, path));
    return true;
  });
  return found;
}

/** Does to a stage what a job did to another: removes `removed`, and moves `files` in from a folder. Follows no link. */
export async function layOver(
  site: Site,
  key: string,
  { from, files, removed }: { from: string; files: string[]; removed: string[] },
): Promise<void> {
  const { tree, entries } = stageParts(site, key);
  const top = topOf(site, key);
  await mkdir(top, { recursive: true });
  const touched = new Set(removed);
  const filled = new Set<string>();
  for (let path of files) for (; path !== '.' && !filled.has(path); path = dirname(path)) filled.add(path);

  // A job that took the name of a file which it was never shown has made a clash, and no attempt on that file.
  const kept: Entry[] = [];
  await loadList<Entry>(entries, (entry) => {
    const path = relative(site.root, entry.path);
    if (entry.kind !== 'link' || !filled.has(path) || touched.has(path)) kept.push(entry);
  });
  await saveList(entries, kept);

  for (const path of removed.toSorted((a, b) => b.length - a.length)) {
    const staged = join(top, path);
    const stats = isPlainFolder(tree, dirname(staged)) ? await look(staged) : undefined;
    if (stats) await (stats.isDirectory() ? rmdir(staged).catch(except('ENOTEMPTY', 'EEXIST')) : unlink(staged));
  }

  const folders = new Set(['.']);
  async function makeWay(folder: string): Promise<void> {
    if (folders.has(folder)) return;
    await makeWay(dirname(folder));
    if (!(await look(join(top, folder)))?.isDirectory()) {
      await removeTree(join(top, folder));
      await mkdir(join(top, folder));
    }
    folders.add(folder);
  }
  for (const path of files) {
    await makeWay(dirname(path));
    await removeTree(join(top, path));
    await rename(join(from, path), join(top, path));
  }
}
