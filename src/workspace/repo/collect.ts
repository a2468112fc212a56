import { join, relative } from 'node:path';
import { type Branch, LISTED } from '../../core/job/verdict.ts';
import { paced } from '../disk/pace.ts';
import { loadRecord, saveRecord } from '../disk/records.ts';
import type { Claim } from '../publish/claims.ts';
import type { Row } from '../publish/verdict.ts';
import { inTree, shelved, type Site } from '../site.ts';
import { inRepo } from '../stage/grants.ts';
import { type Manifest, stageParts } from '../stage/manifest.ts';
import { moveBranch } from './branch.ts';
import type { Clone } from './clone.ts';
import { fields, type Git, gitAt, gitIn } from './git.ts';
import { snapshot } from './snapshot.ts';

type Change = Branch['changes'][number] & { blob: string };

const DIFF = ['diff-tree', '-r', '--no-renames', '--no-ext-diff', '--no-textconv'];

/** Brings a `repo` job's work back as a branch, with a row for each change. Nothing, if it changed nothing. */
export async function collect(
  site: Site,
  key: string,
  { job, grants, clone }: Manifest,
  claims: Claim[],
): Promise<{ branch: Branch; rows: Row[] } | undefined> {
  const { repo } = grants;
  if (!repo || !clone) return undefined;
  const { folder: stage, tree } = stageParts(site, key);
  const control = join(stage, 'control');
  const record = join(stage, 'commit.json');
  // A commit holds the time, so making it again would give another.
  let commit = await loadRecord<string>(record);
  if (!commit) {
    const claimed = claims.flatMap(({ place }) =>
      place && inRepo(grants, place.real) ? [relative(repo, place.real)] : [],
    );
    const shared = grants.sharedInRepo.map((path) => relative(repo, path));
    commit = await snapshot(
      site,
      { job, repo, stage, folder: inTree(site, tree, repo), clone, shared, claimed },
      control,
    );
    await saveRecord(record, commit);
  }
  const git = gitIn(site, control, ['--git-dir', control]);
  const from = await git.run(['merge-base', clone.base, commit]);
  const changes = await changesBetween(git, from, commit);
  if (changes.length === 0) return undefined;

  const patchFile = join(shelved(site, 'versions', key), 'changes.patch');
  await git.run(['update-ref', '--no-deref', 'HEAD', commit]);
  const blobs = changes.map(({ blob }) => `${blob}\n`).join('');
  const [name, sizes] = await Promise.all([
    deliver(site, { job, repo, control, clone }, commit),
    git.run(['cat-file', '--batch-check=%(objectsize)'], blobs),
    git.run([...DIFF, '--patch', `--output=${patchFile}`, from, commit]),
  ]);
  const bytes = sizes.split('\n');
  const rows: Row[] = [];
  for await (const [index, { path, change }] of paced(changes.entries())) {
    const status = change === 'deleted' ? 'deleted' : 'unclaimed';
    rows.push({ path: `${repo}/${path}`, status, claimed: false, bytes: Number(bytes[index]) || 0, onBranch: true });
  }
  const listed = changes.slice(0, LISTED).map(({ path, change, added, removed }) => ({ path, change, added, removed }));
  return { branch: { name, commit, into: clone.into, changes: listed, changeCount: changes.length, patchFile }, rows };
}

/** Fetches the commit at the HEAD of `control` into the owner's repository. Gives the branch that it is on. */
async function deliver(
  site: Site,
  { job, repo, control, clone }: { job: string; repo: string; control: string; clone: Clone },
  commit: string,
): Promise<string> {
  const real = await gitAt(site, repo);
  const quietly = ['--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules'];
  await real.run(['-c', 'fetch.fsckObjects=true', 'fetch', ...quietly, control, 'HEAD']);
  return site.lock(repo, () => moveBranch(real, job, clone, commit));
}

/** Deletions first. Git prints two fields for each change, then one with its line counts. */
async function changesBetween(git: Git, from: string, to: string): Promise<Change[]> {
  const all = fields(await git.run([...DIFF, '-z', '--raw', '--numstat', from, to]));
  const count = all.length / 3;
  const deleted: Change[] = [];
  const others: Change[] = [];
  for await (const [index, numbers] of paced(all.slice(2 * count).entries())) {
    const [, , , blob = '', letter] = all[2 * index]?.split(' ') ?? [];
    const [added = 0, removed = 0] = numbers.split('\t', 2).map((text) => Number(text) || 0);
    const change = letter === 'D' ? 'deleted' : letter === 'A' ? 'added' : 'modified';
    (change === 'deleted' ? deleted : others).push({ path: all[2 * index + 1] ?? '', change, added, removed, blob });
  }
  return [...deleted, ...others];
}
