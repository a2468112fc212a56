import type { Stats } from 'node:fs';
import { lstat, readdir, readlink, realpath } from 'node:fs/promises';
import { basename, dirname, extname, isAbsolute, join } from 'node:path';
import type { Target } from '../core/plan/scope.ts';
import type { WorkspaceOptions } from '../host/ports/workspace.ts';
import { memo } from './memo.ts';
import { containsPath, placeKey } from './paths.ts';

/** A place that agents may use. `real` is absolute, free of links, and spelt as it is on disk. */
export type Place = { target: Target; real: string; exists: boolean };

/** A place, or why not, in words for an agent. `outside` marks a sound path beyond the workspace and shared folders. */
export type Resolved = ({ ok: true } & Place) | { ok: false; reason: string; outside?: true };

export type Places = {
  /** Never rejects. With `literal`, wildcards are ordinary characters, as in the name of a file that is being saved. */
  resolve(path: string, options?: { literal?: boolean }): Promise<Resolved>;
  /** The same, but it asks the disk about each name only once. For one piece of work that changes nothing. */
  snapshot(): Places;
};

const MAX_PATH = 4096;
const MAX_NAME_BYTES = 255;
const MAX_LINKS = 40;
// Brackets alone are too common in names (`[id].tsx`, `[draft] plan.md`) to be taken for a glob.
const WILDCARD = /[*?]|\{[^{},]*,[^{}]*\}|\[\w-\w\]/;
const EXTENSION = /^\.\d*[a-z][a-z\d]*$/i;
// Any other new name without an extension is taken for a folder.
const BARE_FILE = /^((Make|Docker|Gem|Rake|Proc|Just)file|README|LICEN[CS]E|\.env|\.gitattributes|\.\w+(ignore|rc))$/;

type Look = (path: string) => Promise<Stats | undefined>;
type Disk = { look: Look; names(folder: string): Promise<string[]> };
type Root = { real: string; caseless: boolean };
type Walked = { real: string; stats: Stats | undefined; glob: boolean };

/** Turns paths as agents write them into real places in the workspace and the shared folders. */
export function createPlaces(options: Pick<WorkspaceOptions, 'root' | 'shared' | 'home'>): Places {
  let known: Promise<[Root, ...Root[]]> | undefined;
  const roots = () => (known ??= Promise.all([findRoot(options.root), ...options.shared.map(findRoot)]));
  return placesIn(roots, options.home, { look, names });
}

function placesIn(roots: () => Promise<[Root, ...Root[]]>, home: string, disk: Disk): Places {
  async function locate(path: string, literal: boolean): Promise<Resolved> {
    const all = await roots();
    const [workspace] = all;
    const expanded = /^~(\/|$)/.test(path) ? home + path.slice(1) : path;
    const { real: found, stats, glob } = await walk(workspace.real, expanded, literal, disk.look);
    const root = all.find(({ real, caseless }) =>
      caseless ? containsPath(real.toLowerCase(), found.toLowerCase()) : containsPath(real, found),
    );
    if (!root) {
      const reason = `${JSON.stringify(path)} leads outside the workspace and the shared folders. Use a path relative to the workspace, or one inside a shared folder.`;
      return { ok: false, reason, outside: true };
    }
    const real = root.caseless && process.platform !== 'darwin' ? await speltOnDisk(root.real, found, disk) : found;
    const isFolder = stats ? stats.isDirectory() : glob || path.endsWith('/') || !looksLikeFile(real);
    const target: Target = {
      path: root === workspace ? real.slice(root.real.length + 1) || '.' : real,
      key: placeKey(real, root.caseless),
      kind: isFolder ? 'folder' : 'file',
    };
    return { ok: true, target, real, exists: stats !== undefined };
  }

  return {
    async resolve(path, { literal = false } = {}) {
      const refuse = (why: string): Resolved => ({
        ok: false,
        reason: `${JSON.stringify(path.slice(0, 200))} cannot be used: ${why}.`,
      });
      if (path.trim() === '') return refuse('it is empty; the workspace itself is "."');
      if (path.length > MAX_PATH) return refuse(`it is longer than ${MAX_PATH} characters`);
      if (/\p{Cc}/u.test(path)) return refuse('it holds a control character, such as a line break');
      return locate(path, literal).catch((error: Error) => refuse(error.message));
    },
    snapshot: () => placesIn(roots, home, { look: remembered(look), names: remembered(names) }),
  };
}

function remembered<T>(ask: (path: string) => Promise<T>): (path: string) => Promise<T> {
  const answers = new Map<string, Promise<T>>();
  return (path) => memo(answers, path, () => ask(path));
}

const looksLikeFile = (path: string): boolean => EXTENSION.test(extname(path)) || BARE_FILE.test(basename(path));

/** Never rejects: a root that cannot be walked is kept as written, so that only the paths inside it fail. */
async function findRoot(path: string): Promise<Root> {
  const { real } = await walk('/', path, true, look).catch(() => ({ real: path }));
  return { real, caseless: await ignoresCase(real) };
}

/** Asks the volume without writing to it: is the nearest name with letters found in two cases, and listed in one? */
export async function ignoresCase(path: string): Promise<boolean> {
  if (path === '/') return false;
  const [folder, name] = [dirname(path), basename(path)];
  const other = name === name.toUpperCase() ? name.toLowerCase() : name.toUpperCase();
  const [one, two] = await Promise.all([name, other].map((each) => look(join(folder, each)).catch(() => undefined)));
  if (!one || other === name) return ignoresCase(folder);
  if (!two) return false;
  // Some volumes, such as those under FUSE, give each spelling an inode number of its own.
  return one.ino === two.ino || (await names(folder)).filter((each) => each === name || each === other).length < 2;
}

/** A path below a root that ignores case, with each name that exists as its folder lists it. */
async function speltOnDisk(root: string, path: string, disk: Disk): Promise<string> {
  let spelt = root;
  for (const name of path.split('/').slice(root.split('/').length)) {
    const listed = await disk.names(spelt);
    const key = placeKey(name, true);
    spelt = join(spelt, listed.includes(name) ? name : (listed.find((each) => placeKey(each, true) === key) ?? name));
  }
  return spelt;
}

/** Follows a path name by name, as the kernel would, and carries on past the first name that does not exist. */
async function walk(from: string, path: string, literal: boolean, lookAt: Look): Promise<Walked> {
  const ahead = path.split('/').reverse();
  const missing: string[] = [];
  let existing = isAbsolute(path) ? '/' : from;
  let last: { path: string; stats: Stats } | undefined;
  let links = 0;
  let glob = false;
  for (let name = ahead.pop(); name !== undefined; name = ahead.pop()) {
    if (name === '' || name === '.') continue;
    if (name === '..') {
      if (missing.pop() === undefined) existing = dirname(existing);
      continue;
    }
    if (Buffer.byteLength(name) > MAX_NAME_BYTES) throw new Error(`a name in it is over ${MAX_NAME_BYTES} bytes long`);
    const entry = missing.length === 0 ? await findEntry(existing, name, lookAt) : undefined;
    if (!entry) {
      glob = !literal && WILDCARD.test(name);
      if (glob) break;
      missing.push(name);
    } else if (entry.stats.isSymbolicLink()) {
      if (++links > MAX_LINKS) throw new Error('its links go round in a loop');
      const link = await readlink(entry.path);
      if (isAbsolute(link)) existing = '/';
      ahead.push(...link.split('/').reverse());
    } else [existing, last] = [entry.path, entry];
  }
  // macOS finds a name in any case and normal form, and only realpath gives its spelling on disk.
  const spelt = process.platform === 'darwin' ? await realpath(existing).catch(() => existing) : existing;
  if (missing.length > 0) return { real: join(spelt, ...missing), stats: undefined, glob };
  return { real: spelt, stats: last?.path === existing ? last.stats : await lookAt(existing), glob };
}

async function findEntry(folder: string, name: string, lookAt: Look) {
  for (const form of new Set([name, name.normalize('NFC'), name.normalize('NFD')])) {
    const path = join(folder, form);
    const stats = await lookAt(path);
    if (stats) return { path, stats };
  }
  return undefined;
}

const names = (folder: string): Promise<string[]> => readdir(folder).catch(() => []);

function look(path: string): Promise<Stats | undefined> {
  return lstat(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT' || error.code === 'ENAMETOOLONG') return undefined;
    if (error.code === 'ENOTDIR') throw new Error(`"${basename(dirname(path))}" is a file, not a folder`);
    throw new Error(`a folder on the way cannot be opened (${error.code})`);
  });
}
