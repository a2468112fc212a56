import { randomUUID } from 'node:crypto';
import { cp, mkdir, rename, unlink, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { each } from '../disk/pace.ts';
import { copyTo, except, look, startOf } from '../disk/regular.ts';
import { isPlainFolder, removeTree, walk } from '../disk/tree.ts';
import { checkSize } from '../limits.ts';
import { containsPath, isGitName } from '../paths.ts';
import type { Site } from '../site.ts';
import { borrow, type Clone } from './clone.ts';
import { commitOf, fields, type Git, gitIn, holds } from './git.ts';

const OBJECT_FILE = /^([\da-f]{2}\/[\da-f]{38,62}|pack\/pack-[\da-f]+\.(pack|idx))$/;
const COMMIT_ID = /^[\da-f]{40,64}$/;

/** A job's clone after its run. `repo` is the owner's repository; `shared` and `claimed` are relative to the clone. */
export type Work = {
  job: string;
  repo: string;
  stage: string;
  folder: string;
  clone: Clone;
  shared: string[];
  claimed: string[];
};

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

  const [own, tip] = await takeCommits(site, work, git);
  const head = own ?? clone.previous ?? clone.base;
  await git.run(['read-tree', '--reset', head]);
  await addAll(git, work);
  const tree = await git.run(['write-tree']);
  // A merge that the job abandoned must not be recorded, or the owner's changes would count as undone by it.
  const merging = own === undefined ? clone.start !== head : (await jobFile(work, 'MERGE_HEAD')) === clone.base;
  const parents = merging && !(await holds(git, head, clone.base)) ? [head, clone.base] : [head];
  if (parents.length === 1 && tree === (await git.run(['rev-parse', `${head}^{tree}`]))) {
    // A job may commit and then check out the owner's branch again.
    return tip && (await holds(git, clone.base, head)) ? tip : head;
  }
  return git.run(['commit-tree', tree, ...parents.flatMap((id) => ['-p', id])], `Work of job ${work.job}\n`);
}

/** Git would run itself in a nested repository, with the settings there, and would wait for ever on a FIFO. */
async function disarm({ stage, folder, shared }: Work): Promise<void> {
  await walk(folder, async (path, entry) => {
    if (path === join(folder, '.git') || shared.includes(relative(folder, path))) return false;
    if (isGitName(entry.name)) await rename(path, join(stage, `nested-${randomUUID()}`));
    else if (entry.isFIFO() || entry.isSocket()) await unlink(path);
    else return true;
    return false;
  });
}

async function jobFile({ folder }: Work, name: string): Promise<string | undefined> {
  const path = join(folder, '.git', name);
  if (name.includes('..')) return undefined;
  try {
    return isPlainFolder(folder, dirname(path)) ? (await startOf(path, 4 * 1024 ** 2)).toString().trim() : undefined;
  } catch {
    return undefined;
  }
}

async function jobRef(work: Work, name: string): Promise<string | undefined> {
  const packed = async () =>
    (await jobFile(work, 'packed-refs'))?.split('\n').find((line) => line.endsWith(` ${name}`));
  const id = (await jobFile(work, name)) ?? (await packed())?.split(' ')[0];
  return id && COMMIT_ID.test(id) ? id : undefined;
}

/** Fetches the job's HEAD and the tip of its branch, each only if it passes git's checks and shares the history. */
async function takeCommits(site: Site, work: Work, git: Git): Promise<(string | undefined)[]> {
  const incoming = join(work.stage, 'incoming');
  await removeTree(incoming);
  await borrow(site, work.repo, incoming, '--bare');
  const objects = join(work.folder, '.git/objects');
  let [count, bytes] = [0, 0];
  if (isPlainFolder(work.folder, objects)) {
    await walk(objects, async (path, entry) => {
      const name = relative(objects, path);
      if (!entry.isFile() || !OBJECT_FILE.test(name)) return !name.includes('/');
      bytes += (await look(path))?.size ?? 0;
      checkSize("The job's commits", ++count, bytes);
      await mkdir(dirname(join(incoming, 'objects', name)), { recursive: true });
      await copyTo(path, join(incoming, 'objects', name)).catch(except('EEXIST', 'EACCES'));
      return false;
    });
  }
  const symbolic = (await jobFile(work, 'HEAD'))?.match(/^ref: (refs\/heads\/.+)$/)?.[1];
  const taken: (string | undefined)[] = [];
  for (const name of [symbolic ?? 'HEAD', `refs/heads/${work.clone.branch}`]) {
    const id = await jobRef(work, name);
    if (id && !(await commitOf(git, id))) {
      await writeFile(join(incoming, 'HEAD'), `${id}\n`);
      await git.ask(['-c', 'fetch.fsckObjects=true', 'fetch', '--quiet', '--no-tags', incoming, 'HEAD']);
    }
    const whole = id && (await git.ask(['rev-list', '--quiet', '--objects', id, '--not', work.clone.base])).ok;
    taken.push(whole && (await git.ask(['merge-base', id, work.clone.base])).ok ? await commitOf(git, id) : undefined);
  }
  return taken;
}

/** Adds every change but those to shared folders and submodules, and any claimed file that the repository ignores. */
async function addAll(git: Git, { folder, shared, claimed, clone }: Work): Promise<void> {
  const submodules = await dropNewSubmodules(git, clone.base);
  const listed = fields(await git.run(['ls-files', '-z', '--modified', '--others', '--exclude-standard']));
  for (const path of claimed) {
    const file = join(folder, path);
    if (isPlainFolder(folder, dirname(file)) && (await look(file))?.isFile()) listed.push(path);
  }
  const apart = [...shared, ...submodules];
  const paths = [...new Set(listed)].filter(
    (path) => !path.split('/').some(isGitName) && !apart.some((inner) => containsPath(inner, path)),
  );
  const present: string[] = [];
  const gone: string[] = [];
  let bytes = 0;
  await each(paths, async (path) => {
    const stats = isPlainFolder(folder, dirname(join(folder, path))) && (await look(join(folder, path)));
    (stats && !stats.isDirectory() ? present : gone).push(`${path}\0`);
    checkSize("The job's changes to the repository", paths.length, (bytes += stats ? stats.size : 0));
  });
  await git.run(['update-index', '--force-remove', '-z', '--stdin'], gone.join(''));
  await git.run(['update-index', '--add', '--replace', '-z', '--stdin'], present.join(''));
  if (shared.length > 0) await git.run(['reset', '--quiet', clone.base, '--', ...shared]);
}

/** Gives the owner's submodules. A repository that the job nested in its clone exists nowhere else, so it becomes files. */
async function dropNewSubmodules(git: Git, base: string): Promise<string[]> {
  const added = await git.run(['diff-index', '--cached', '-z', '--ignore-submodules=none', base]);
  const nested = [...added.matchAll(/(?:^|\0):(?!160000)\d+ 160000 [^\0]+\0([^\0]+)/g)].map(([, path]) => `${path}\0`);
  if (nested.length > 0) await git.run(['update-index', '--force-remove', '-z', '--stdin'], nested.join(''));
  const index = await git.run(['ls-files', '--stage', '-z']);
  return [...index.matchAll(/(?:^|\0)160000 [^\t]+\t([^\0]+)/g)].map(([, path = '']) => path);
}
