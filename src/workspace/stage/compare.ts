import type { Dirent, Stats } from 'node:fs';
import { chmod, lstat, readlink } from 'node:fs/promises';
import type { Refusal, Trespass } from '../../core/job/verdict.ts';
import { each } from '../disk/pace.ts';
import { loadList } from '../disk/records.ts';
import { except, hashOf, look } from '../disk/regular.ts';
import { isPlainFolder, walk } from '../disk/tree.ts';
import { checkSize, LIMITS } from '../limits.ts';
import { isGitName, moved, outermost } from '../paths.ts';
import { inTree, type Site, spell } from '../site.ts';
import { destination, inRepo } from './grants.ts';
import { type Entry, type Manifest, type Stamp, stageParts } from './manifest.ts';

/** A file that the job wrote at the place of the real `path`. `base` is the hash of the version that it may replace. */
export type Written = { path: string; staged: string; to: string; bytes: number; mode?: number; base?: string };

/** What a job did to its stage. */
export type Difference = {
  written: Written[];
  deleted: { path: string; to: string; base: string }[];
  refused: { path: string; why: Refusal }[];
  trespasses: Trespass[];
};

/** Compares a stage with what the runtime put in it. When `sized`, it rejects as soon as that is too much to publish. */
export async function compare(site: Site, key: string, manifest: Manifest, sized: boolean): Promise<Difference> {
  const { grants } = manifest;
  const parts = stageParts(site, key);
  const expected = new Map<string, Entry>();
  await loadList<Entry>(parts.entries, (entry) => expected.set(entry.path, entry));
  const finished = (await lstat(parts.manifest)).ctimeMs;
  const found: Difference = { written: [], deleted: [], refused: [], trespasses: [] };
  let bytes = 0;

  const trespass = async (path: string, tried: Trespass['tried']) => {
    // A link whose file has gone meanwhile stands for nothing.
    if (await look(path).catch(except('EACCES'))) found.trespasses.push({ path: spell(site, path), tried });
  };

  const lost = async (entry: Entry, tried: Trespass['tried']) => {
    if (!entry.editable) await trespass(entry.path, tried);
    else if (entry.kind === 'copy') found.deleted.push({ path: entry.path, to: entry.from, base: entry.hash });
    else if (tried === 'delete') found.refused.push({ path: entry.path, why: whyNot(entry.path) });
  };

  const file = async (path: string, staged: string, entry: Entry | undefined) => {
    // A name that is not UTF-8 cannot be found again from the text that it is read as.
    const stats = await look(staged).catch(except('ENAMETOOLONG'));
    const copy = entry?.kind === 'copy' ? entry : undefined;
    // The clock of a file system ticks slowly: a copy made in the stage's last tick could change and keep its stamp.
    if (copy && copy.stamp.ctimeMs < finished && stats?.ctimeMs === copy.stamp.ctimeMs) return;
    const to = copy?.editable ? copy.from : destination(grants, path);
    if (entry?.kind === 'link') await lost(entry, 'overwrite');
    if (to === undefined) return void found.refused.push({ path, why: 'outside-scope' });
    if (!stats) return void found.refused.push({ path, why: 'unwritable' });
    if (stats.size > LIMITS.fileBytes) return void found.refused.push({ path, why: 'too-large' });
    if (!(stats.mode & 0o400)) await chmod(staged, stats.mode | 0o400);
    const mode = copy?.editable ? chosenMode(copy.stamp, stats) : stats.mode | 0o400;
    if (copy && (!copy.editable || mode === undefined) && (await hashOf(staged)) === copy.hash) return;
    const base = copy?.editable && { base: copy.hash };
    found.written.push({ path, staged, to, bytes: stats.size, ...(mode !== undefined && { mode }), ...base });
    if (sized) checkSize("The job's new and changed files", found.written.length, (bytes += stats.size));
  };

  const visit = async (path: string, staged: string, dirent: Dirent): Promise<boolean> => {
    if (path === grants.repo) return false;
    const entry = expected.get(path);
    expected.delete(path);
    if (entry?.kind === 'link' && dirent.isSymbolicLink() && (await readlink(staged)) === entry.to) return false;
    const git = isGitName(dirent.name);
    if (dirent.isFile() && !git) return file(path, staged, entry).then(() => false);
    // An edited file that became a link is left as it is: deleting it would publish half of the change.
    if (entry && (dirent.isDirectory() || !entry.editable)) await lost(entry, 'overwrite');
    if (dirent.isDirectory() && !git) return true;
    const outside = !git && destination(grants, path) === undefined;
    found.refused.push({ path, why: outside ? 'outside-scope' : whyNot(path) });
    return false;
  };

  for (const top of [...manifest.areas.filter((area) => !inRepo(grants, area)), ...outermost(grants.sharedInRepo)]) {
    const standIn = inTree(site, parts.tree, top);
    if (!(await isPlainFolder(parts.tree, standIn))) continue;
    await walk(standIn, (staged, dirent) => visit(moved(staged, standIn, top), staged, dirent));
  }
  await each([...expected.values()], (entry) => lost(entry, 'delete'));
  return found;
}

const whyNot = (path: string): Refusal => (path.split('/').some(isGitName) ? 'git' : 'not-regular');

/** The mode that the job gave a copy. An editor that saves by rename drops the mode without meaning to. */
function chosenMode(before: Stamp, after: Stats): number | undefined {
  const sameFile = before.ino === after.ino && before.birthtimeMs === after.birthtimeMs;
  const mode = sameFile ? after.mode | 0o400 : before.mode | (after.mode & 0o111);
  return (mode & 0o777) === (before.mode & 0o777) ? undefined : mode;
}
