import { type Dirent, symlinkSync } from 'node:fs';
import { chmod, mkdir, readlink } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { each } from '../disk/pace.ts';
import { except, look, NO_MODES } from '../disk/regular.ts';
import { list } from '../disk/tree.ts';
import { checkSize, LIMITS } from '../limits.ts';
import { ancestors, containsPath, isGitName } from '../paths.ts';
import { isTemporary } from '../publish/step.ts';
import { inTree, type Site } from '../site.ts';
import { type Copy, copyIn } from './copy-in.ts';
import { type Grants, mayEdit } from './grants.ts';
import { type Entry, ORIGINALS } from './manifest.ts';

/** Search tools skip links, so the first few folders beside a file target are mounted instead; each costs 0.6 ms. */
const MAX_BOUND = 32;
const GONE = ['ENOENT', 'ENOTDIR'];

type Plan = { site: Site; tree: string; grants: Grants; own: Map<string, string> };

/**
 * Fills the stand-ins for real folders: subfolders where the job may add files, copies of what it may change, and
 * links to everything else. `own` maps the places of its earlier files to where they were published.
 */
export async function mirror(plan: Plan, areas: string[]): Promise<{ entries: Entry[]; bound: string[] }> {
  const { site, tree, grants, own } = plan;
  const targets = [...grants.folders, ...grants.edits, ...grants.files.map(({ path }) => path), ...own.keys()];
  const leadsToTarget = new Set([...targets, ...(grants.repo ? [grants.repo] : [])].flatMap(ancestors));
  const entries: Entry[] = [];
  const bound: string[] = [];
  const copies: Copy[] = [...own].map(([path, from]) => ({ path, from, editable: true }));
  let seen = 0;

  const link = (path: string, to = site.mounts ? inTree(site, ORIGINALS, path) : path): void => {
    try {
      symlinkSync(to, inTree(site, tree, path));
      entries.push({ path, kind: 'link', to, editable: mayEdit(grants, path) });
    } catch (error) {
      // Two names that are not UTF-8 can read as one.
      except('EEXIST')(error);
    }
  };

  const standIn = async (folder: string): Promise<void> => {
    const staged = inTree(site, tree, folder);
    await mkdir(staged, { recursive: true });
    // A private folder that the job moves is published with the mode that it has here.
    const real = mayEdit(grants, folder) ? await look(folder).catch(except('EACCES')) : undefined;
    if (real) await chmod(staged, (real.mode & 0o777) | 0o700).catch(except(...NO_MODES));
  };

  const opens = (path: string): boolean => {
    if (isGitName(basename(path))) return false;
    if (leadsToTarget.has(path) || grants.folders.includes(path) || mayEdit(grants, path)) return true;
    const takesFiles = grants.folders.some((folder) => containsPath(folder, path));
    return takesFiles && seen < LIMITS.links && basename(path) !== 'node_modules';
  };

  const place = async (entry: Dirent, next: string[]): Promise<void> => {
    const path = `${entry.parentPath}/${entry.name}`;
    const output = grants.files.find((file) => file.path === path);
    if (path === grants.repo || own.has(path) || isTemporary(entry.name)) return;
    // That name is a sibling's, and this job's file of the same name is published elsewhere.
    if (output && output.publishAt !== path) return;
    if (entry.isSymbolicLink()) return link(path, await linkText(plan, path));
    if (entry.isFile() && !isGitName(entry.name) && (output || mayEdit(grants, path))) {
      copies.push({ path, from: path, editable: mayEdit(grants, path) });
      return checkSize('The files in `edits`', copies.length, 0);
    }
    if (!entry.isDirectory()) return link(path);
    if (opens(path)) next.push(path);
    else if (site.mounts && bound.length < MAX_BOUND && !targets.some((target) => containsPath(target, path))) {
      bound.push(path);
      await mkdir(inTree(site, tree, path), { recursive: true });
    } else link(path);
  };

  for (let level = areas; level.length > 0;) {
    const next: string[] = [];
    for (const folder of level) {
      if (!areas.includes(folder) && !opens(folder)) {
        link(folder);
        continue;
      }
      const [found = []] = await Promise.all([list(folder).catch(except(...GONE, 'EACCES')), standIn(folder)]);
      seen += found.length;
      await each(found, (entry) => place(entry, next));
    }
    level = next;
  }
  const parents = [...grants.files.map(({ path }) => path), ...own.keys()].map((path) => dirname(path));
  await each([...new Set([...grants.folders, ...parents])], async (folder) => {
    if (!(await look(folder))) await mkdir(inTree(site, tree, folder), { recursive: true });
  });
  await copyIn(site, tree, copies, { copied: (entry) => entries.push(entry), unreadable: link });
  return { entries, bound };
}

/** A real link is made again as it is. Without mounts it is turned towards the stage, where its target now appears. */
async function linkText({ site, tree }: Plan, path: string): Promise<string | undefined> {
  const text = await readlink(path).catch(except(...GONE, 'EINVAL'));
  if (site.mounts || text === undefined) return text;
  const target = resolve(dirname(path), text);
  return site.roots.some((root) => containsPath(root, target)) ? inTree(site, tree, target) : target;
}
