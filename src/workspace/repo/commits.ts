import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { lookDirect } from '../disk/direct.ts';
import { each } from '../disk/pace.ts';
import { copyTo, except, startOf } from '../disk/regular.ts';
import { isPlainFolder, removeTree, walk } from '../disk/tree.ts';
import { checkSize } from '../limits.ts';
import type { Site } from '../site.ts';
import { borrow, type Clone } from './clone.ts';
import { commitOf, type Git } from './git.ts';

const OBJECT_FILE = /^([\da-f]{2}\/[\da-f]{38,62}|pack\/pack-[\da-f]+\.(pack|idx))$/;
const COMMIT_ID = /^[\da-f]{40,64}$/;
const MAX_REF_FILE_BYTES = 4 * 1024 ** 2;

/** A job's clone after its run, in `folder`. `repo` is the owner's repository. */
export type UsedClone = { repo: string; stage: string; folder: string; clone: Clone };

/** Fetches the job's HEAD and the tip of its branch, each only if it passes git's checks and shares the history. */
export async function takeCommits(
  site: Site,
  work: UsedClone,
  git: Git,
): Promise<{ own: string | undefined; tip: string | undefined }> {
  const { folder, clone } = work;
  let incoming: string | undefined;

  const take = async (id: string | undefined) => {
    if (id === undefined || id === clone.base) return id;
    if (!(await commitOf(git, id))) {
      incoming ??= await copyObjects(site, work);
      await writeFile(join(incoming, 'HEAD'), `${id}\n`);
      await git.ask(['-c', 'fetch.fsckObjects=true', 'fetch', '--quiet', '--no-tags', incoming, 'HEAD']);
    }
    const whole = (await git.ask(['rev-list', '--quiet', '--objects', id, '--not', clone.base])).ok;
    return whole && (await git.ask(['merge-base', id, clone.base])).ok ? commitOf(git, id) : undefined;
  };

  const checkedOut = (await jobFile(folder, 'HEAD'))?.match(/^ref: (refs\/heads\/.+)$/)?.[1];
  const head = await jobRef(folder, checkedOut ?? 'HEAD');
  const branch = await jobRef(folder, `refs/heads/${clone.branch}`);
  const own = await take(head);
  return { own, tip: branch === head ? own : await take(branch) };
}

/** Copies the job's object files, and nothing else of its `.git`, into a repository that is safe to fetch from. */
async function copyObjects(site: Site, { repo, stage, folder }: UsedClone): Promise<string> {
  const incoming = join(stage, 'incoming');
  await removeTree(incoming);
  await borrow(site, repo, incoming, '--bare');
  const objects = join(folder, '.git/objects');
  if (!isPlainFolder(folder, objects)) return incoming;
  const names: string[] = [];
  let bytes = 0;
  await walk(objects, (path, entry) => {
    const name = relative(objects, path);
    if (!entry.isFile() || !OBJECT_FILE.test(name)) return !name.includes('/');
    checkSize("The job's commits", names.push(name), (bytes += lookDirect(path)?.size ?? 0));
    return false;
  });
  await each(names, async (name) => {
    const copy = join(incoming, 'objects', name);
    await mkdir(dirname(copy), { recursive: true });
    await copyTo(join(objects, name), copy).catch(except('EEXIST', 'EACCES'));
  });
  return incoming;
}

/** The text of a file in the job's `.git`, if it is a regular file that can be read. */
export async function jobFile(folder: string, name: string): Promise<string | undefined> {
  const path = join(folder, '.git', name);
  try {
    if (name.includes('..') || !isPlainFolder(folder, dirname(path))) return undefined;
    return (await startOf(path, MAX_REF_FILE_BYTES)).toString().trim();
  } catch {
    return undefined;
  }
}

async function jobRef(folder: string, name: string): Promise<string | undefined> {
  const packed = async () =>
    (await jobFile(folder, 'packed-refs'))?.split('\n').find((line) => line.endsWith(` ${name}`));
  const id = (await jobFile(folder, name)) ?? (await packed())?.split(' ')[0];
  return id && COMMIT_ID.test(id) ? id : undefined;
}
