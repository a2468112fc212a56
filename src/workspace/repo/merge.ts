import type { MergeResult } from '../../core/job/verdict.ts';
import type { Site } from '../site.ts';
import { locate } from '../stage/grants.ts';
import { checkedOutAt, commitOf, fields, type Git, gitAt, holds } from './git.ts';

/** Merges exactly one commit into a branch, one merge at a time, leaving uncommitted work as it is. */
export async function merge(site: Site, path: string, commit: string, into: string): Promise<MergeResult> {
  try {
    const { real } = await locate(site, path);
    return await site.lock(real, () => mergeAt(site, real, commit, into));
  } catch (error) {
    return { state: 'failed', reason: error instanceof Error ? error.message : String(error) };
  }
}

async function mergeAt(site: Site, repo: string, commit: string, into: string): Promise<MergeResult> {
  const git = await gitAt(site, repo);
  const [tip, exact] = await Promise.all([commitOf(git, `refs/heads/${into}`), commitOf(git, commit)]);
  if (!tip) return { state: 'failed', reason: `There is no branch ${into} any more.` };
  if (!exact) return { state: 'failed', reason: `There is no commit ${commit} any more.` };
  if (await holds(git, tip, exact)) return { state: 'merged', commit: tip };

  let result = exact;
  if (!(await holds(git, exact, tip))) {
    const { ok, out, err } = await git.ask([
      'merge-tree',
      '--write-tree',
      '--name-only',
      '--no-messages',
      '-z',
      tip,
      exact,
    ]);
    const [tree, ...paths] = fields(out);
    if (!tree)
      return { state: 'failed', reason: `Merging needs git 2.38 or later and a shared history: ${err.trim()}` };
    if (!ok) return { state: 'conflict', paths };
    result = await git.run(['commit-tree', tree, '-p', tip, '-p', exact], `Merge ${exact.slice(0, 12)} into ${into}\n`);
  }
  const head = await git.ask(['symbolic-ref', '--quiet', 'HEAD']);
  const folder = head.out === `refs/heads/${into}` ? repo : await checkedOutAt(git, into);
  if (folder) return fastForward(await gitAt(site, folder), tip, result);
  // Unlike update-ref, this refuses a branch that is being rebased.
  await git.run(['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '.', `${result}:refs/heads/${into}`]);
  return { state: 'merged', commit: result };
}

async function fastForward(git: Git, tip: string, result: string): Promise<MergeResult> {
  // Git would bring back a file that the owner has deleted but not committed.
  const incoming = new Set(fields(await git.run(['diff-tree', '-r', '-z', '--name-only', tip, result])));
  const deleted = fields(await git.run(['ls-files', '-z', '--deleted'])).filter((path) => incoming.has(path));
  if (deleted.length > 0) return { state: 'dirty', paths: deleted };
  const carefully = ['--ff-only', '--no-overwrite-ignore', '--no-autostash', '--no-squash', '--no-verify-signatures'];
  const { ok, err } = await git.ask(['merge', '--quiet', ...carefully, result]);
  if (ok) return { state: 'merged', commit: result };
  const paths = [...err.matchAll(/^\t(.+)$/gm)].map(([line]) => line.slice(1));
  return paths.length > 0 ? { state: 'dirty', paths } : { state: 'failed', reason: err.trim() };
}
