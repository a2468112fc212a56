import { rm, stat } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { z } from 'zod';
import type { Outcome } from '../../core/model/outcome.ts';
import { TRAVEL } from '../../core/worker/worker.ts';
import type { Packing, Parcels } from '../../host/ports/workspace.ts';
import { look } from '../disk/regular.ts';
import { list, removeTree } from '../disk/tree.ts';
import { containsPath } from '../paths.ts';
import { loadEarlier } from '../publish/earlier.ts';
import { type Site, underGit } from '../site.ts';
import { locate, mayEdit } from '../stage/grants.ts';
import { loadManifest, stageParts } from '../stage/manifest.ts';
import { contentsOf, layOver, topOf } from './overlay.ts';
import { isPlainPath, type Packed, readParcel, tally, writeParcel } from './parcel.ts';

const WHAT = 'The files in `scans` and `edits`';

const reportShape = z.object({
  outcome: z.unknown(),
  removed: z.array(z.string().refine(isPlainPath)).max(2 * TRAVEL.files),
});

function parcelsOf(site: Site, key: string, run: string) {
  const named = (suffix: string) => join(stageParts(site, key).folder, `${run}.${suffix}`);
  return { file: named('out.tar'), inbound: named('in.tar'), unpacked: named('in') };
}

/** Packs a stage for a worker: under `own/` what the job may change, and under `real/` what it may only read. */
export async function pack(site: Site, key: string, what: Packing): ReturnType<Parcels['pack']> {
  const { file, inbound } = parcelsOf(site, key, what.run);
  if (!(await look(file))) await writeParcel(file, WHAT, await travellers(site, key, what));
  return { file, inbound, bytes: (await stat(file)).size };
}

async function travellers(site: Site, key: string, what: Packing): Promise<Packed[]> {
  const manifest = await loadManifest(site, key);
  if (!manifest) throw new Error("The job's stage is gone. Run the job again.");
  const { grants } = manifest;
  const { files } = await contentsOf(site, key);
  const packed = files.map((path) => ({ name: `own/${path}`, source: join(topOf(site, key), path) }));
  const seen = new Set(files.map((path) => join(site.root, path)));
  const measure = tally(WHAT);

  async function add(real: string): Promise<void> {
    // What the job may edit and is not in its stage, it has deleted.
    if (seen.has(real) || !containsPath(site.root, real) || underGit(site, real) || mayEdit(grants, real)) return;
    seen.add(real);
    const stats = await look(real);
    if (stats?.isDirectory()) for (const { name } of await list(real)) await add(join(real, name));
    if (!stats?.isFile()) return;
    measure(stats.size);
    packed.push({ name: `real/${relative(site.root, real)}`, source: real });
  }
  for (const target of what.scans) await add((await locate(site, target.path, target.key)).real);
  for (const { at } of (await loadEarlier(site, what.besides)).files.values()) {
    const place = await site.places.resolve(at, { literal: true });
    if (place.ok && place.real === at && place.target.kind === 'file') await add(at);
  }
  return packed;
}

/** Checks a worker's parcel, and only then lays it over the stage. Publishing judges the files as it does any job's. */
export async function takeBack(
  site: Site,
  key: string,
  run: string,
  accept: (outcome: unknown) => Outcome,
): Promise<Outcome> {
  const { file, inbound, unpacked } = parcelsOf(site, key, run);
  try {
    const { names, report } = await readParcel(inbound, unpacked);
    const { data } = reportShape.safeParse(report);
    if (!data) throw new Error('Its report cannot be read.');
    const outcome = accept(data.outcome);
    await layOver(site, key, { from: unpacked, files: names, removed: data.removed });
    return outcome;
  } finally {
    await Promise.all([removeTree(unpacked), rm(inbound, { force: true }), rm(file, { force: true })]);
  }
}
