import { randomUUID } from 'node:crypto';
import { cp, rename, unlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { lookDirect } from '../disk/direct.ts';
import { each } from '../disk/pace.ts';
import { isPlainFolder, removeTree, walk } from '../disk/tree.ts';
import { checkSize } from '../limits.ts';
import { containsPath, isGitName } from '../paths.ts';
import type { Site } from '../site.ts';
import { borrow } from './clone.ts';
import { jobFile, takeCommits, type UsedClone } from './commits.ts';
import { fields, type Git, gitIn, holds } from './git.ts';

/** What a job did in its clone. `shared` and `claimed` are relative to the clone. */
export type Work = UsedClone & { job: string; shared: string[]; claimed: string[] };

/**
 * Makes one commit of all that a job did, on top of its own commits, in the git dir `control`. The job's `.git` is
 * only ever read as bytes: its settings and hooks would run as the host.
 */
export async function snapshot(site: Site, work: Work, control: string): Promise<string> {
  const { folder, clone } = work;
  if (!isPlainFolder(work.stage, folder)) throw new Error('The job removed its copy of the repository.');
  await removeTree(control);
  await borrow(site, work.repo, control, '--bare');
  await cp(join(work.stage, 'index'), join(control, 'index'), { preserveTimestamps: true });
  const git = gitIn(site, folder, ['--git-dir', control, '--work-tree', folder]);
  await disarm(work);

  const { own, tip } = await takeCommits(site, work, git);
  const head = own ?? clone.previous ?? clone.base;
  await git.run(['read-tree', '--reset', head]);
  await addAll(git, work);
  const tree = await git.run(['write-tree']);
  // A merge that the job abandoned must not be recorded, or the owner's changes would count as undone by it.
  const merging = own === undefined ? clone.start !== head : (await jobFile(folder, 'MERGE_HEAD')) === clone.base;
  const parents = merging && !(await holds(git, head, clone.base)) ? [head, clone.base] : [head];
  if (parents.length === 1 && tree === (await git.run(['rev-parse', `${head}^{tree}`]))) {
    // A job may commit and then check out the owner's branch again.
    return tip && (await holds(git, clone.base, head)) ? tip : head;
  }
  return git.run(['commit-tree', tree, ...parents.flatMap((id) => ['-p', id])], `Work of job ${work.job}\n`);
}

/** Git would run itself in a nested repository, with the settings there, and would wait for ever on a FIFO. */
async function disarm({ stage, folder, shared }: Work): Promise<void> {
  const skipped = new Set(['.git', ...shared].map((path) => join(folder, path)));
  await walk(folder, async (path, entry) => {
    if (skipped.has(path)) return false;
    if (isGitName(entry.name)) await rename(path, join(stage, `nested-${randomUUID()}`));
    else if (entry.isFIFO() || entry.isSocket()) await unlink(path);
    else return true;
    return false;
  });
}

/** Adds every change but those to shared folders and submodules, and any claimed file that the repository ignores. */
async function addAll(git: Git, { folder, shared, claimed, clone }: Work): Promise<void> {
  const submodules = await dropNewSubmodules(git, clone.base);
  const listed = fields(await git.run(['ls-files', '-z', '--modified', '--others', '--exclude-standard']));
  const statsOf = (path: string) =>
    isPlainFolder(folder, dirname(join(folder, path))) ? lookDirect(join(folder, path)) : undefined;
  const paths = new Set([...listed, ...claimed.filter((path) => statsOf(path)?.isFile())]);
  const apart = [...shared, ...submodules];
  const present: string[] = [];
  const gone: string[] = [];
  let bytes = 0;
  await each([...paths], (path) => {
    if (path.split('/').some(isGitName) || apart.some((inner) => containsPath(inner, path))) return;
    const stats = statsOf(path);
    (stats && !stats.isDirectory() ? present : gone).push(path);
    checkSize("The job's changes to the repository", present.length + gone.length, (bytes += stats?.size ?? 0));
  });
  await updateIndex(git, ['--force-remove'], gone);
  await updateIndex(git, ['--add', '--replace'], present);
  if (shared.length > 0) await git.run(['reset', '--quiet', clone.base, '--', ...shared]);
}

async function updateIndex(git: Git, how: string[], paths: string[]): Promise<void> {
  if (paths.length > 0) await git.run(['update-index', ...how, '-z', '--stdin'], `${paths.join('\0')}\0`);
}

/** Gives the owner's submodules. A repository that the job nested in its clone exists nowhere else, so it becomes files. */
async function dropNewSubmodules(git: Git, base: string): Promise<string[]> {
  const added = await git.run(['diff-index', '--cached', '-z', '--ignore-submodules=none', base]);
  const nested = [...added.matchAll(/(?:^|\0):(?!160000)\d+ 160000 [^\0]+\0([^\0]+)/g)].map(([, path = '']) => path);
  await updateIndex(git, ['--force-remove'], nested);
  const index = await git.run(['ls-files', '--stage', '-z']);
  return [...index.matchAll(/(?:^|\0)160000 [^\t]+\t([^\0]+)/g)].map(([, path = '']) => path);
}
