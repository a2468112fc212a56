import { mkdir, utimes } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Stage, StageRequest } from '../../host/ports/workspace.ts';
import { each } from '../disk/pace.ts';
import { saveList, saveRecord } from '../disk/records.ts';
import { except, hashAt, look } from '../disk/regular.ts';
import { removeTree } from '../disk/tree.ts';
import { containsPath, outermost } from '../paths.ts';
import { type Earlier, loadEarlier } from '../publish/earlier.ts';
import { wayTo } from '../publish/step.ts';
import { cloneForJob } from '../repo/clone.ts';
import { inTree, shelved, type Site } from '../site.ts';
import { destination, type Grants, grantsFor, mirrored } from './grants.ts';
import { loadManifest, type Manifest, stageParts } from './manifest.ts';
import { mirror } from './mirror.ts';
import { hold, release } from './mount-points.ts';
import { foldersFor } from './view.ts';

/** Prepares a stage, or finds it as a run left it. */
export async function stage(site: Site, request: StageRequest): Promise<Stage> {
  const { folder, tree } = stageParts(site, request.key);
  const manifest = (await loadManifest(site, request.key)) ?? (await build(site, request));
  const home = shelved(site, 'homes', request.home);
  await mkdir(home, { recursive: true, mode: 0o700 });
  const now = new Date();
  await Promise.all([folder, home].map((path) => utimes(path, now, now)));

  const bound: string[] = [];
  for (const path of manifest.bound) {
    const both = await Promise.all([look(path), look(inTree(site, tree, path))]);
    if (both.every((stats) => stats?.isDirectory())) bound.push(path);
  }
  if (site.mounts) {
    await hold(site, request.key, [...manifest.areas, ...bound]).catch(async (error: Error) => {
      await release(site, request.key);
      throw new Error(`A folder for the job's files cannot be made: ${error.message}`);
    });
  }
  const folders = foldersFor(site, tree, { areas: manifest.areas, bound, objects: manifest.clone?.objects });
  const outside = site.mounts ? [] : site.shared.filter((path) => !containsPath(site.root, path));
  return {
    view: { cwd: site.mounts ? site.root : inTree(site, tree, site.root), folders, home },
    ...(manifest.repo && { repo: manifest.repo }),
    ...(outside.length > 0 && { standIns: outside.map((path) => ({ path, at: inTree(site, tree, path) })) }),
  };
}

async function build(site: Site, request: StageRequest): Promise<Manifest> {
  const parts = stageParts(site, request.key);
  const grants = await grantsFor(site, request.scope);
  const earlier = await loadEarlier(site, request.earlier);
  const areas = site.mounts ? await areasFor(grants) : site.roots;
  await removeTree(parts.folder);
  await mkdir(parts.tree, { recursive: true });
  try {
    const cloned = await cloneForJob(site, request, grants, earlier.branch);
    const own = await ownFiles(site, grants, earlier);
    const { entries, bound } = await mirror({ site, tree: parts.tree, grants, own }, mirrored(grants, areas));
    const manifest: Manifest = { job: request.job, earlier: request.earlier, grants, areas, bound, ...cloned };
    await saveList(parts.entries, entries);
    await saveRecord(parts.manifest, manifest, false);
    return manifest;
  } catch (error) {
    await removeTree(parts.folder);
    throw error;
  }
}

/** A single file cannot be mounted without breaking editors that save by rename, so its folder stands in for it. */
async function areasFor(grants: Grants): Promise<string[]> {
  const folders = [...grants.folders, ...grants.files.map(({ path }) => dirname(path))];
  for (const edit of grants.edits) folders.push((await look(edit))?.isDirectory() ? edit : dirname(edit));
  return outermost(grants.repo ? [...folders, grants.repo] : folders);
}

/** The files that the job created before, and that nobody has changed since, by their place in the stage. */
async function ownFiles(site: Site, grants: Grants, earlier: Earlier): Promise<Map<string, string>> {
  const own = new Map<string, string>();
  await each([...earlier.files], async ([path, { at, hash, created }]) => {
    // After a clash the job sees both files, unless its scope has only the one name.
    const place = grants.files.some((file) => containsPath(file.path, path)) ? path : at;
    if (!created || destination(grants, place) === undefined) return;
    const ways = await Promise.all([...new Set([place, at])].map((end) => wayTo(site, end)));
    if (!ways.some(({ why }) => why) && (await hashAt(at).catch(except('EACCES'))) === hash) own.set(place, at);
  });
  return own;
}
