import { chmodSync, type Dirent, readlinkSync, type Stats } from 'node:fs';
import { lstat } from 'node:fs/promises';
import type { Refusal, Trespass } from '../../core/job/verdict.ts';
import { loadDirect, lookDirect } from '../disk/direct.ts';
import { each } from '../disk/pace.ts';
import { loadList } from '../disk/records.ts';
import { except, hashOf, look } from '../disk/regular.ts';
import { isPlainFolder, walk } from '../disk/tree.ts';
import { checkSize, LIMITS } from '../limits.ts';
import { isGitName, moved } from '../paths.ts';
import { inTree, keyOf, type Site, spell } from '../site.ts';
import { destination, mayEdit, mirrored } from './grants.ts';
import { type Entry, identityOf, type Manifest, type Stamp, stageParts } from './manifest.ts';

/** A file that the job wrote at the place of the real `path`. `base` is the hash of the version that it may replace. */
export type Written = { path: string; staged: string; to: string; bytes: number; mode?: number; base?: string };

/** A copy of the real file `to` that is gone from its place in the stage. */
export type Deleted = { path: string; to: string; base: string; stamp: Stamp };

/** A change that is not published. `staged` is set when it is a regular file. */
export type Refused = { path: string; why: Refusal; staged?: string };

/** What a job did to its stage. */
export type Difference = { written: Written[]; deleted: Deleted[]; refused: Refused[]; trespasses: Trespass[] };

/** Compares a stage with what the runtime put in it. When `sized`, it rejects as soon as that is too much to publish. */
export async function compare(site: Site, key: string, manifest: Manifest, sized: boolean): Promise<Difference> {
  const { grants } = manifest;
  const parts = stageParts(site, key);
  const expected = new Map<string, Entry>();
  const bySpelling = new Map<string, string>();
  await loadList<Entry>(parts.entries, (entry) => {
    expected.set(entry.path, entry);
    bySpelling.set(keyOf(site, entry.path), entry.path);
  });
  const finished = (await lstat(parts.manifest)).ctimeMs;
  const found: Difference = { written: [], deleted: [], refused: [], trespasses: [] };
  /** New files whose name is another spelling of the name of an entry, their `twin`. */
  const respelt: { path: string; staged: string; twin: string }[] = [];
  let bytes = 0;

  const lost = async (entry: Entry, tried: Trespass['tried']) => {
    const { path } = entry;
    if (!entry.editable) {
      // A link whose file has gone meanwhile stands for nothing.
      if (await look(path).catch(except('EACCES'))) found.trespasses.push({ path: spell(site, path), tried });
    } else if (entry.kind === 'copy')
      found.deleted.push({ path, to: entry.from, base: entry.hash, stamp: entry.stamp });
    else if (tried === 'delete') found.refused.push({ path, why: whyNot(path) });
  };

  const wrote = async (path: string, staged: string, to: string | undefined, copy?: Entry & { kind: 'copy' }) => {
    const stats = lookDirect(staged);
    if (to === undefined) return void found.refused.push({ path, staged, why: 'outside-scope' });
    // A name that is not UTF-8 cannot be found again from the text that it is read as.
    if (!stats) return void found.refused.push({ path, why: 'unwritable' });
    if (stats.size > LIMITS.fileBytes) return void found.refused.push({ path, staged, why: 'too-large' });
    if (!(stats.mode & 0o400)) chmodSync(staged, stats.mode | 0o400);
    const mode = copy?.editable ? chosenMode(copy.stamp, stats) : stats.mode | 0o400;
    const mayBeSame = copy?.stamp.size === stats.size && (!copy.editable || mode === undefined);
    if (mayBeSame && (await hashOf(loadDirect(staged))) === copy.hash) return;
    const base = copy?.editable && { base: copy.hash };
    found.written.push({ path, staged, to, bytes: stats.size, ...(mode !== undefined && { mode }), ...base });
    if (sized) checkSize("The job's new and changed files", found.written.length, (bytes += stats.size));
  };

  const visitFile = async (path: string, staged: string, entry: Entry | undefined) => {
    if (entry?.kind === 'copy') {
      if (isUntouched(entry.stamp, lookDirect(staged), finished)) return;
      return wrote(path, staged, entry.editable ? entry.from : destination(grants, path), entry);
    }
    if (entry) await lost(entry, 'overwrite');
    const twin = entry ? undefined : bySpelling.get(keyOf(site, path));
    if (twin) respelt.push({ path, staged, twin });
    else await wrote(path, staged, destination(grants, path));
  };

  const visit = async (path: string, staged: string, dirent: Dirent): Promise<boolean> => {
    if (path === grants.repo) return false;
    const entry = expected.get(path);
    expected.delete(path);
    if (entry?.kind === 'link' && dirent.isSymbolicLink() && readlinkSync(staged) === entry.to) return false;
    const git = isGitName(dirent.name);
    if (dirent.isFile() && !git) {
      await visitFile(path, staged, entry);
      return false;
    }
    // An edited file that became a link is left as it is: deleting it would publish half of the change.
    if (entry && (dirent.isDirectory() || !entry.editable)) await lost(entry, 'overwrite');
    if (git) found.refused.push({ path, why: 'git' });
    else if (dirent.isDirectory() && lookDirect(staged)) return true;
    else if (destination(grants, path) === undefined) found.refused.push({ path, why: 'outside-scope' });
    else found.refused.push({ path, why: dirent.isDirectory() ? 'unwritable' : 'not-regular' });
    return false;
  };

  for (const top of mirrored(grants, manifest.areas)) {
    const standIn = inTree(site, parts.tree, top);
    if (!isPlainFolder(parts.tree, standIn)) continue;
    await walk(standIn, (staged, dirent) => visit(moved(staged, standIn, top), staged, dirent));
  }
  await each(respelt, ({ path, staged, twin }) => {
    // The job could not read the twin under this name, so its file is no edit of it: both are kept.
    if (!expected.has(twin)) return wrote(path, staged, destination(grants, twin));
    return wrote(path, staged, mayEdit(grants, twin) ? path : destination(grants, path));
  });
  await each([...expected.values()], (entry) => lost(entry, 'delete'));
  return found;
}

const whyNot = (path: string): Refusal => (path.split('/').some(isGitName) ? 'git' : 'not-regular');

/**
 * Whether a copy is certainly as it was made. The clock of a file system ticks slowly: one made in the stage's last
 * tick could change and keep its time, and another copy of the same tick could be moved into its place with its folder.
 */
const isUntouched = (before: Stamp, after: Stats | undefined, finished: number): boolean =>
  before.ctimeMs < finished && after?.ctimeMs === before.ctimeMs && after.ino === before.ino;

/** The mode that the job gave a copy. An editor that saves by rename drops the mode without meaning to. */
function chosenMode(before: Stamp, after: Stats): number | undefined {
  const sameFile = identityOf(before) === identityOf(after);
  const mode = sameFile ? after.mode | 0o400 : before.mode | (after.mode & 0o111);
  return (mode & 0o777) === (before.mode & 0o777) ? undefined : mode;
}
