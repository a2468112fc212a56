import { dirname, resolve } from 'node:path';
import { paced } from '../disk/pace.ts';
import { except, look } from '../disk/regular.ts';
import { list } from '../disk/tree.ts';
import { ancestors, containsPath, moved, placeKey } from '../paths.ts';
import type { Place } from '../places.ts';
import { inTree, keyOf, type Site } from '../site.ts';
import type { Earlier } from './earlier.ts';
import type { Row } from './verdict.ts';

/** A path that a job named. `place` is absent when it leads nowhere that the job may use. */
export type Claim = { text: string; place?: Place };

/** Finds the real place that a job means, however it spelt it. Without mounts it may name its stage's own path. */
export async function resolveClaim(site: Site, tree: string, text: string): Promise<Claim> {
  const absolute = resolve(site.mounts ? site.root : inTree(site, tree, site.root), text);
  const root = site.roots.find((folder) => containsPath(inTree(site, tree, folder), absolute));
  const path = root && !/^(~|\s*$)/.test(text) ? moved(absolute, inTree(site, tree, root), root) : text;
  const place = await site.places.resolve(path, { literal: true });
  return place.ok ? { text, place } : { text };
}

const fold = (path: string): string => placeKey(path, true);

/** Marks the rows that each claim names, and adds a row for each claim that names none. */
export async function judge(site: Site, rows: Row[], claims: Claim[], earlier: Earlier): Promise<void> {
  if (claims.length === 0) return;
  const named = new Map(claims.flatMap(({ place }) => (place ? [[fold(place.real), [] as Row[]] as const] : [])));
  const file = (row: Row) => {
    const paths = row.at && row.at !== row.path ? [row.path, row.at] : [row.path];
    for (const path of new Set(paths.map(fold).flatMap((one) => [one, ...ancestors(one)]))) named.get(path)?.push(row);
  };
  const current = new Set<string>();
  for await (const row of paced(rows)) {
    current.add(row.path);
    if (row.status !== 'deleted' && row.status !== 'kept') file(row);
  }
  // An earlier file gets a row only if a claim names it.
  const unlisted = new Set<Row>();
  for await (const [path, { at }] of paced(earlier.files)) {
    if (current.has(path) || ![path, at].map(fold).some((one) => [one, ...ancestors(one)].some((p) => named.has(p)))) {
      continue;
    }
    const stats = await look(at);
    if (!stats?.isFile()) continue;
    const row: Row = { path, at, status: 'unclaimed', claimed: false, bytes: stats.size };
    unlisted.add(row);
    file(row);
  }

  const claim = (row: Row) => {
    if (unlisted.delete(row)) rows.push(row);
    if (row.status === 'unclaimed') row.status = row.bytes === 0 ? 'empty' : 'verified';
    row.claimed = true;
  };
  const seen = new Set<string>();
  for (const { text, place } of claims) {
    if (seen.has(place?.real ?? text)) continue;
    seen.add(place?.real ?? text);
    if (!place) {
      rows.push({ path: text, asWritten: true, status: 'missing', claimed: true });
      continue;
    }
    const { exact, inside } = await split(site, place, named.get(fold(place.real)) ?? []);
    const published = inside.filter((row) => row.status !== 'refused' && row.bytes !== 0);
    if (exact.length + published.length > 0) [...exact, ...published].forEach(claim);
    else rows.push({ path: place.real, claimed: true, ...(await whyNothing(place.real, inside, rows)) });
  }
}

/** Parts the rows for the claimed place itself from those below it. Case counts unless the volume ignores it. */
async function split(site: Site, place: Place, candidates: Row[]): Promise<{ exact: Row[]; inside: Row[] }> {
  const claimed = keyOf(site, place.real);
  const found = { exact: [] as Row[], inside: [] as Row[] };
  for await (const row of paced(candidates)) {
    const paths = [row.path, row.at ?? row.path].map((path) => keyOf(site, path));
    if (paths.includes(claimed)) found.exact.push(row);
    else if (paths.some((path) => containsPath(claimed, dirname(path)))) found.inside.push(row);
  }
  return found;
}

async function whyNothing(real: string, inside: Row[], rows: Row[]): Promise<Pick<Row, 'status' | 'why'>> {
  const why = (inside.find((row) => row.why) ?? rows.find((row) => row.why && containsPath(row.path, real)))?.why;
  if (why) return { status: 'refused', why };
  if (inside.length > 0) return { status: 'empty' };
  if (rows.some((row) => row.status === 'deleted' && row.path === real)) return { status: 'missing' };
  const stats = await look(real).catch(except('EACCES', 'ENAMETOOLONG'));
  const bare = stats?.isDirectory() && (await list(real).catch(except('EACCES', 'ENOENT')))?.length === 0;
  return { status: stats && !bare ? 'unchanged' : 'missing' };
}
