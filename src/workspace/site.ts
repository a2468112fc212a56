import { constants } from 'node:fs';
import { access, mkdir, realpath, stat } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { SetupError } from '../core/setup-error.ts';
import type { WorkspaceOptions } from '../host/ports/workspace.ts';
import { createLocks, type Locks } from './disk/pace.ts';
import { containsPath, isGitName, moved, outermost, placeKey } from './paths.ts';
import { createPlaces, ignoresCase, type Places } from './places.ts';

/** The folders of the store. Each has one entry per key. */
const SHELVES = ['stages', 'checkouts', 'homes', 'enclosures', 'versions', 'publishing'] as const;
export type Shelf = (typeof SHELVES)[number];

/** The real folders that every part of the workspace works on. Paths are absolute and free of links. */
export type Site = WorkspaceOptions & {
  /** The workspace and the shared folders, without those that lie inside another. */
  roots: string[];
  /** The roots whose volume ignores letter case. */
  caseless: string[];
  /** The device that the store is on. */
  volume: number;
  places: Places;
  lock: Locks;
};

/** Creates the folders, or throws a `SetupError` that names the one that cannot be used. */
export async function openSite(options: WorkspaceOptions): Promise<Site> {
  const root = await prepare(options.root, 'workspace folder');
  const shared = await Promise.all(options.shared.map((path) => prepare(path, 'shared folder')));
  const memory = await prepare(options.memory, 'memory folder');
  const store = await prepare(options.store, 'folder for stages');
  await Promise.all(SHELVES.map((shelf) => prepare(join(store, shelf), 'folder for stages')));
  const roots = outermost([root, ...shared]);
  const exposing = roots.find((folder) => containsPath(folder, store));
  if (exposing) {
    throw new SetupError(
      `Agents can read all of ${exposing}, and Banto's own files (${store}) are inside it. Move Banto's folder out of it, or change BANTO_WORKSPACE or "shared" in banto.yaml.`,
    );
  }
  const folders = { ...options, root, shared, memory, store };
  const caseless: string[] = [];
  for (const folder of roots) if (await ignoresCase(folder)) caseless.push(folder);
  const { dev: volume } = await stat(store);
  return { ...folders, roots, caseless, volume, places: createPlaces(folders), lock: createLocks() };
}

async function prepare(path: string, what: string): Promise<string> {
  try {
    await mkdir(path, { recursive: true });
    await access(path, constants.R_OK | constants.W_OK | constants.X_OK);
    return await realpath(path);
  } catch (error) {
    throw new SetupError(
      `The ${what} ${path} cannot be used (${String(error)}). Make it a folder that this user can read and write.`,
    );
  }
}

/** Where the store keeps one key's things. */
export function shelved(site: Site, shelf: Shelf, key: string): string {
  if (/^\.{0,2}$|\//.test(key)) throw new Error(`${JSON.stringify(key)} is not safe as a file name.`);
  return join(site.store, shelf, key);
}

/** A real path as agents and people write it. */
export function spell(site: Site, real: string): string {
  if (containsPath(site.memory, real) && !containsPath(site.root, real))
    return join('memory', relative(site.memory, real));
  return containsPath(site.root, real) ? relative(site.root, real) || '.' : real;
}

/** The `placeKey` of a real path, by the volume that it is on. */
export function keyOf(site: Site, real: string): string {
  const caseless = site.caseless.some((root) => containsPath(root, real));
  return placeKey(real, caseless);
}

/** Where a real path is found in a tree that has one numbered folder for each root. */
export function inTree(site: Site, tree: string, real: string): string {
  const root = site.roots.find((folder) => containsPath(folder, real));
  if (!root) throw new Error(`${real} is no longer in the workspace or a shared folder.`);
  return moved(real, root, `${tree}/${site.roots.indexOf(root)}`);
}

/** Whether a path is a `.git` or lies below one. */
export const underGit = (site: Site, real: string): boolean =>
  real
    .slice(site.roots.find((folder) => containsPath(folder, real))?.length)
    .split('/')
    .some(isGitName);
