import { appendFile, cp, mkdir, realpath, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import type { Stage, StageRequest, View } from '../../host/ports/workspace.ts';
import { except, look, startOf } from '../disk/regular.ts';
import { isPlainFolder, removeTree } from '../disk/tree.ts';
import { LIMITS } from '../limits.ts';
import { containsPath } from '../paths.ts';
import type { Earlier } from '../publish/earlier.ts';
import { inTree, shelved, type Site, spell } from '../site.ts';
import { type Grants, locate } from '../stage/grants.ts';
import { foldersFor, OBJECTS } from '../stage/view.ts';
import { freeBranch } from './branch.ts';
import { commitOf, fields, type Git, gitAt, gitIn } from './git.ts';

/** How a job's clone began. */
export type Clone = {
  /** The real folder of the objects that it borrows. */
  objects: string;
  branch: string;
  /** The owner's branch, and its commit at the time. */
  into: string;
  base: string;
  /** The commit that the job found checked out. */
  start: string;
  /** Where the job's earlier publication left its branch. */
  previous?: string;
};

/** Clones without checking out, borrowing objects. `how` adds options. */
export const borrow = (site: Site, from: string, to: string, ...how: string[]): Promise<string> =>
  gitIn(site, site.store, []).run([
    'clone',
    '--quiet',
    '--shared',
    '--template=',
    ...how,
    '--',
    join(from, '.git'),
    to,
  ]);

async function cloneInto(
  site: Site,
  repo: string,
  folder: string,
  ...how: string[]
): Promise<{ git: Git; objects: string }> {
  const real = await gitAt(site, repo);
  const objects = await realpath(await real.run(['rev-parse', '--path-format=absolute', '--git-path', 'objects']));
  await borrow(site, repo, folder, '--no-checkout', ...how);
  const git = await gitAt(site, folder);
  // What the owner's repository borrows in turn is out of the sandbox's sight.
  if (await look(join(objects, 'info/alternates'))) await git.run(['repack', '-a', '-d', '--quiet']);
  return { git, objects };
}

/** From here on the host's git cannot use the clone: in the sandbox, the clone covers the path that it borrows from. */
async function handOver(site: Site, folder: string): Promise<void> {
  if (site.mounts) await writeFile(join(folder, '.git/objects/info/alternates'), `${OBJECTS}\n`);
}

/** Puts a private clone in a stage, if the job has a `repo`. */
export async function cloneForJob(
  site: Site,
  { key, job }: StageRequest,
  { repo, sharedInRepo }: Grants,
  earlier: Earlier['branch'],
): Promise<{ clone?: Clone; repo?: Stage['repo'] }> {
  if (!repo) return {};
  const real = await gitAt(site, repo);
  const head = await real.ask(['symbolic-ref', '--quiet', 'HEAD']);
  const base = head.ok && (await commitOf(real, head.out));
  if (!base) {
    const fix = head.err.trim() || (head.ok ? 'Make a first commit in it.' : 'Check out a branch in it.');
    throw new Error(`${spell(site, repo)} is not on a branch with a commit. ${fix}`);
  }
  const previous = earlier && (await commitOf(real, earlier.commit));
  const branch = earlier && previous ? earlier.name : await freeBranch(real, job);
  const stage = shelved(site, 'stages', key);
  const folder = inTree(site, join(stage, 'tree'), repo);
  const identity = [`--config=user.name=Banto job ${job}`, '--config=user.email=banto@localhost'];
  const { git, objects } = await cloneInto(site, repo, folder, ...identity);
  await git.run(['checkout', '--quiet', '-B', branch, previous ?? base]);
  const conflicts = previous ? await mergeIn(git, base, head.out) : [];
  const start = previous ? await git.run(['rev-parse', 'HEAD']) : base;
  // With this index git later reads only the files that changed. It trusts it by its age, so that is kept.
  await cp(join(folder, '.git/index'), join(stage, 'index'), { preserveTimestamps: true });
  for (const shared of sharedInRepo) await setAside(git, folder, relative(repo, shared));
  const instructions = await instructionsIn(folder);
  await handOver(site, folder);
  return {
    clone: { objects, branch, into: head.out.replace('refs/heads/', ''), base, start, ...(previous && { previous }) },
    repo: { branch, conflicts, ...(instructions && { instructions }) },
  };
}

async function mergeIn(git: Git, commit: string, name: string): Promise<string[]> {
  const merged = await git.ask(['merge', '--quiet', '-m', `Merge ${name.replace('refs/heads/', '')}`, commit]);
  const conflicts = fields(await git.run(['diff', '--name-only', '-z', '--diff-filter=U']));
  if (!merged.ok && conflicts.length === 0) throw new Error(`The owner's branch cannot be merged in: ${merged.err}`);
  return conflicts;
}

/** Clears a shared folder's place in a clone, and has the job's git overlook what goes there. */
async function setAside(git: Git, folder: string, path: string): Promise<void> {
  await git.run(['update-index', '--skip-worktree', '-z', '--stdin'], await git.run(['ls-files', '-z', '--', path]));
  await mkdir(join(folder, '.git/info'), { recursive: true });
  await appendFile(join(folder, '.git/info/exclude'), `/${path.replace(/[\\*?[ ]/g, '\\$&')}/\n`);
  let blocked = join(folder, path);
  while (!isPlainFolder(folder, dirname(blocked))) blocked = dirname(blocked);
  await removeTree(blocked);
}

async function instructionsIn(folder: string): Promise<string | undefined> {
  for (const name of ['CLAUDE.md', 'AGENTS.md']) {
    const path = await realpath(join(folder, name)).catch(except('ENOENT', 'ELOOP', 'ENOTDIR', 'EACCES'));
    if (!path || !containsPath(folder, path) || !(await look(path))?.isFile()) continue;
    return new TextDecoder().decode(await startOf(path, LIMITS.readBytes));
  }
  return undefined;
}

/** A throwaway checkout of exactly one commit. */
export async function checkout(site: Site, key: string, path: string, commit: string): Promise<View> {
  const { real: repo } = await locate(site, path);
  const exact = await commitOf(await gitAt(site, repo), commit);
  if (!exact) throw new Error(`${path} has no commit ${commit}.`);
  const top = shelved(site, 'checkouts', key);
  const [tree, home] = [join(top, 'tree'), join(top, 'home')];
  await removeTree(top);
  await mkdir(home, { recursive: true });
  const folder = inTree(site, tree, repo);
  const { git, objects } = await cloneInto(site, repo, folder);
  await git.run(['checkout', '--quiet', '--detach', exact]);
  await handOver(site, folder);
  const folders = foldersFor(site, tree, { areas: [repo], bound: [], objects });
  return { cwd: site.mounts ? repo : folder, folders, home };
}
