import type { Verdict } from '../../core/job/verdict.ts';
import type { Claims, Stages } from '../../host/ports/workspace.ts';
import { lookDirect } from '../disk/direct.ts';
import { each } from '../disk/pace.ts';
import { loadRecord, saveRecord } from '../disk/records.ts';
import { look } from '../disk/regular.ts';
import { ancestors } from '../paths.ts';
import { collect } from '../repo/collect.ts';
import type { Site } from '../site.ts';
import { compare, type Difference, type Written } from '../stage/compare.ts';
import { destination, type Grants } from '../stage/grants.ts';
import { loadManifest, stageParts } from '../stage/manifest.ts';
import { release, spareFolders } from '../stage/mount-points.ts';
import { append } from './append.ts';
import { type Claim, judge, resolveClaim } from './claims.ts';
import { type Publishing, finishDeletions, makeWay } from './deletions.ts';
import { loadEarlier, type Publication, publicationFile, stepId } from './earlier.ts';
import { type Ledger, withLedger } from './ledger.ts';
import { put } from './put.ts';
import type { Step } from './step.ts';
import { listTrespasses, type Row, verdictOf } from './verdict.ts';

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
    const repo = await collect(site, key, manifest, outputs);
    const rows = await applyChanges({ site, key, ledger, grants: manifest.grants }, found);
    for (const [index, { path, content }] of claims.appends.entries()) {
      const claim = await resolveClaim(site, tree, path);
      rows.push(await appendText(site, ledger, manifest.grants, { index, claim, content }));
    }
    const all = [...rows, ...(repo?.rows ?? [])];
    await judge(site, all, outputs, await loadEarlier(site, [...(claims.delegated ?? []), ...manifest.earlier]));
    const listed = all.filter((row) => row.claimed || !row.onBranch);
    return { ...(await verdictOf(site, listed, found.trespasses)), ...(repo && { branch: repo.branch }) };
  });
  await saveRecord(publicationFile(site, key), { verdict, spare } satisfies Publication);
  return verdict;
}

async function applyChanges(work: Publishing, found: Difference): Promise<Row[]> {
  const { site, ledger } = work;
  const refused = [...found.refused];
  const published: Row[] = [];
  const putOne = async (file: Written) => {
    const { path, staged, to, bytes } = file;
    const step = await putFile(site, ledger, file);
    if (step.op === 'refuse') return void refused.push({ path, staged, why: step.why });
    const clash = step.path !== to;
    published.push({ path, at: step.path, status: 'unclaimed', claimed: false, bytes, ...(clash && { clash }) });
  };

  const cleared = await makeWay(work, found);
  // Taken names go last, so that the name chosen for a clash is never one that another of the job's files wants.
  const taken: Written[] = [];
  await each(found.written, async (file) => {
    if (file.base !== undefined || (await look(file.to).catch(() => undefined))) taken.push(file);
    else await putOne(file);
  });
  await each(taken, putOne);
  const deleted = await finishDeletions(work, found.deleted, cleared, refused);
  const left = refused.map(({ path, why }): Row => ({ path, why, status: 'refused', claimed: false }));
  return [...left, ...published, ...deleted];
}

function putFile(site: Site, ledger: Ledger, { path, staged, to, mode, base }: Written): Promise<Step> {
  const attempt = put(site, ledger, {
    path: to,
    source: staged,
    mode,
    folderMode: (level) => lookDirect(ancestors(staged)[level] ?? '/')?.mode,
    replaces: (hash) => hash === base,
    otherwise: 'beside',
  });
  return ledger.once(stepId('put', path), to, attempt);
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
