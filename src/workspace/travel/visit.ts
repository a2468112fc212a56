import { chmodSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Target } from '../../core/plan/scope.ts';
import type { Places, Visits } from '../../host/ports/workers.ts';
import type { WorkspaceOptions } from '../../host/ports/workspace.ts';
import { loadDirect, lookDirect } from '../disk/direct.ts';
import { each, paced } from '../disk/pace.ts';
import { hashOf } from '../disk/regular.ts';
import { isPlainFolder, removeTree } from '../disk/tree.ts';
import { openSite, type Site } from '../site.ts';
import { stage } from '../stage/stage.ts';
import { contentsOf, layOver, topOf } from './overlay.ts';
import { isPlainPath, readParcel, writeParcel } from './parcel.ts';

const KEY = 'visit';
const WHAT = "The job's new and changed files";

/** A worker's side of a stage's journey: a private workspace for each run, staged by the same code as on the host. */
export function createVisits(options: Pick<WorkspaceOptions, 'mounts' | 'searchPath'>): Visits {
  async function clear(folder: string): Promise<void> {
    for (const part of ['workspace', 'unpacked', 'store/stages', 'store/mount-points.json'])
      await removeTree(join(folder, part));
  }

  return {
    clear,
    remove: removeTree,
    packBare: (file, outcome) => writeParcel(file, WHAT, [], { outcome, removed: [] }),
    async open(folder, { job, places }, parcel) {
      const [root, unpacked] = [join(folder, 'workspace'), join(folder, 'unpacked')];
      await clear(folder);
      const { names } = await readParcel(parcel, unpacked);
      await mkdir(join(unpacked, 'real'), { recursive: true });
      await rename(join(unpacked, 'real'), root);
      const site = await openSite({
        ...options,
        root,
        shared: places.shared.filter(isPlainPath).map((path) => join(root, path)),
        home: folder,
        memory: join(folder, 'memory'),
        store: join(folder, 'store'),
        mentions: {},
      });
      const [writes, edits] = [await targets(site, places.writes), await targets(site, places.edits)];
      const scope = { writes, edits, scans: [], resources: [], sheets: [], network: false };
      const { view } = await stage(site, { key: KEY, home: KEY, job, scope, earlier: [] });
      const files = names.flatMap((name) => (name.startsWith('own/') ? [name.slice('own/'.length)] : []));
      await layOver(site, KEY, { from: join(unpacked, 'own'), files, removed: [] });

      const before = await snapshot(site);
      return {
        view,
        async pack(file, outcome) {
          const { changed, removed } = await changesSince(site, before);
          const packed = changed.map((name) => ({ name, source: join(topOf(site, KEY), name) }));
          await writeParcel(file, WHAT, packed, { outcome, removed });
        },
      };
    },
  };
}

function targets(site: Site, places: Places['writes']): Promise<Target[]> {
  return Promise.all(
    places.map(async ({ path, kind }) => {
      const place = await site.places.resolve(path, { literal: true });
      if (!place.ok) throw new Error(place.reason);
      return { ...place.target, kind };
    }),
  );
}

type Snapshot = { files: Map<string, string>; links: string[] };

/** Tells apart any two versions of a file that publishing would. */
const versionOf = async (path: string): Promise<string> =>
  `${lookDirect(path)?.mode} ${await hashOf(loadDirect(path))}`;

async function snapshot(site: Site): Promise<Snapshot> {
  const { files, links } = await contentsOf(site, KEY);
  const versions = new Map<string, string>();
  const top = topOf(site, KEY);
  await each(files, async (path) => void versions.set(path, await versionOf(join(top, path))));
  return { files: versions, links };
}

async function changesSince(site: Site, before: Snapshot): Promise<{ changed: string[]; removed: string[] }> {
  const top = topOf(site, KEY);
  const now = await contentsOf(site, KEY);
  const changed: string[] = [];
  await each(now.files, async (path) => {
    // A name that is not UTF-8 cannot be found again from the text that it is read as.
    const stats = isPlainPath(path) ? lookDirect(join(top, path)) : undefined;
    if (!stats) return;
    if (!(stats.mode & 0o400)) chmodSync(join(top, path), stats.mode | 0o400);
    const version = before.files.get(path);
    if (version === undefined || version !== (await versionOf(join(top, path)))) changed.push(path);
  });
  const [files, links] = [new Set(now.files), new Set(now.links)];
  // An edited file that became a link is left as it is, as on the host.
  const removed = new Set([
    ...before.files.keys().filter((path) => !files.has(path) && !links.has(path)),
    ...before.links.filter((path) => !links.has(path)),
  ]);
  for await (const path of paced(removed)) {
    const folder = dirname(path);
    if (folder !== '.' && !removed.has(folder) && !isPlainFolder(top, join(top, folder))) removed.add(folder);
  }
  return { changed, removed: [...removed] };
}
