import type { Verdict } from '../../core/job/verdict.ts';
import type { Stages } from '../../host/ports/workspace.ts';
import { each } from '../disk/pace.ts';
import { loadRecord, saveRecord } from '../disk/records.ts';
import { look } from '../disk/regular.ts';
import { ancestors, containsPath } from '../paths.ts';
import { collect } from '../repo/collect.ts';
import { inTree, type Site } from '../site.ts';
import { compare, type Difference, type Written } from '../stage/compare.ts';
import { destination, type Grants } from '../stage/grants.ts';
import { loadManifest, stageParts } from '../stage/manifest.ts';
import { release, spareFolders } from '../stage/mount-points.ts';
import { append } from './append.ts';
import { type Claim, judge, resolveClaim } from './claims.ts';
import { loadEarlier, type Publication, publicationFile, stepId } from './earlier.ts';
import { type Ledger, withLedger } from './ledger.ts';
import { put, remove } from './put.ts';
import { listTrespasses, type Row, verdictOf } from './verdict.ts';

type Claims = Parameters<Stages['publish']>[1];

/** Compares stage, scope and claims, publishes, and does the appends. */
export async function publish(site: Site, key: string, claims: Claims): Promise<Verdict> {
  const finished = await loadRecord<Publication>(publicationFile(site, key));
  try {
    return finished?.verdict ?? (await publishStage(site, key, claims));
  } finally {
    await release(site, key);
  }
}

/** What a stage shows of attempts on other people's files. */
export async function trespasses(site: Site, key: string): ReturnType<Stages['trespasses']> {
  await release(site, key);
  const manifest = await loadManifest(site, key);
  return listTrespasses(manifest ? (await compare(site, key, manifest, false)).trespasses : []);
}

async function publishStage(site: Site, key: string, claims: Claims): Promise<Verdict> {
  const manifest = await loadManifest(site, key);
  if (!manifest) throw new Error("The job's stage is gone, so there is nothing to publish. Run the job again.");
  const { tree } = stageParts(site, key);
  const found = await compare(site, key, manifest, true);
  const outputs: Claim[] = [];
  for (const text of claims.outputs) outputs.push(await resolveClaim(site, tree, text));
  const spare = await spareFolders(site);

  const verdict = await withLedger(site, key, async (ledger) => {
    const work = await collect(site, key, manifest, outputs);
    const rows: Row[] = found.refused.map((file): Row => ({ ...file, status: 'refused', claimed: false }));
    // Deletions go first, since a file may be giving its name to a folder, or a folder to a file.
    await each(found.deleted, async (file) => void rows.push(await deleteFile(site, ledger, file)));
    if (found.deleted.length > 0) await release(site, key, await removedFolders(site, tree, manifest.grants, found));
    // Taken names go last, so that the name chosen for a clash is never one that another of the job's files wants.
    const taken: Written[] = [];
    await each(found.written, async (file) => {
      if (await look(file.to).catch(() => undefined)) taken.push(file);
      else rows.push(await putFile(site, ledger, file));
    });
    await each(taken, async (file) => void rows.push(await putFile(site, ledger, file)));
    for (const [index, { path, content }] of claims.appends.entries()) {
      const claim = await resolveClaim(site, tree, path);
      rows.push(await appendText(site, ledger, manifest.grants, { index, claim, content }));
    }
    const all = [...rows, ...(work?.rows ?? [])];
    await judge(site, all, outputs, await loadEarlier(site, manifest.earlier));
    const listed = all.filter((row) => row.claimed || !row.onBranch);
    return { ...(await verdictOf(site, listed, found.trespasses)), ...(work && { branch: work.branch }) };
  });
  await saveRecord(publicationFile(site, key), { verdict, spare } satisfies Publication);
  return verdict;
}

async function deleteFile(site: Site, ledger: Ledger, { path, to, base }: Difference['deleted'][number]): Promise<Row> {
  const step = await ledger.once(stepId('delete', path), to, remove(site, ledger.folder, to, base));
  if (step.op === 'refuse') return { path: to, status: 'refused', claimed: false, why: step.why };
  return { path: to, status: step.op === 'left' ? 'kept' : 'deleted', claimed: false };
}

/** The folders that held deleted files, and that the job removed too. */
async function removedFolders(site: Site, tree: string, grants: Grants, found: Difference): Promise<string[]> {
  const above = new Set<string>();
  await each(found.deleted, ({ path }) => ancestors(path).forEach((folder) => above.add(folder)));
  const removed: string[] = [];
  await each([...above], async (folder) => {
    if (!grants.edits.some((edit) => containsPath(edit, folder))) return;
    if (!(await look(inTree(site, tree, folder)))?.isDirectory()) removed.push(folder);
  });
  return removed;
}

async function putFile(site: Site, ledger: Ledger, { path, staged, to, bytes, mode, base }: Written): Promise<Row> {
  const order = { path: to, source: staged, mode, replaces: (hash: string | undefined) => hash === base };
  const step = await ledger.once(stepId('put', path), to, put(site, ledger.folder, { ...order, otherwise: 'beside' }));
  if (step.op === 'refuse') return { path, status: 'refused', claimed: false, why: step.why };
  return { path, at: step.path, status: 'unclaimed', claimed: false, bytes, ...(step.path !== to && { clash: true }) };
}

async function appendText(
  site: Site,
  ledger: Ledger,
  grants: Grants,
  { index, claim: { text, place }, content }: { index: number; claim: Claim; content: string },
): Promise<Row> {
  const refused = { status: 'refused', claimed: true, why: 'outside-scope' } as const;
  if (!place) return { ...refused, path: text, asWritten: true };
  const path = place.real;
  const to = destination(grants, path);
  if (to === undefined) return { ...refused, path };
  const step = await ledger.once(stepId(index, path), to, append(site, to, content));
  if (step.op === 'refuse') return { ...refused, path, why: step.why };
  return { path, at: to, status: content ? 'appended' : 'empty', claimed: true, bytes: Buffer.byteLength(content) };
}
