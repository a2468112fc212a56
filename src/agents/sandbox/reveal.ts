import { open, readdir, readlink, realpath } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { isProgram, searchFolders } from '../process/which.ts';
import { containsPath } from './paths.ts';

/** What has to be put back into hidden folders: real paths, read-only, and the links that lead to them. */
export type Revealed = { paths: Set<string>; links: Map<string, string> };

// What the programs in a `bin` or `shims` folder load from beside it. Tools keep their logins in `etc`, `share` and
// the parent itself, so those stay hidden.
const BESIDE_BIN = ['lib', 'lib64', 'libexec', 'include', 'pyvenv.cfg', 'Cellar', 'opt'];
const BESIDE_SHIMS = ['bin', 'libexec', 'versions', 'version', 'installs', 'plugins'];
const BESIDE = new Map([
  ['bin', BESIDE_BIN],
  ['shims', BESIDE_SHIMS],
]);

/** Under WSL the `PATH` holds Windows' own folders, which are slow to list and of no use in the sandbox. */
const WINDOWS_DRIVE = /^\/mnt\/[a-z]\//;

/** Works out what must be visible for these to be usable although `hidden` is not. What doesn't exist is passed over. */
export async function reveal(
  hidden: string[],
  wanted: { searchPath?: string; programs?: string[]; files?: string[] },
): Promise<Revealed> {
  const paths = new Set<string>();
  const links = new Map<string, string>();
  const visited = new Set<string>();
  const isHidden = (path: string) => hidden.some((folder) => containsPath(folder, path));
  const holdsHidden = (path: string) => hidden.some((folder) => containsPath(path, folder));
  const firstVisit = (path: string) => !visited.has(path) && visited.add(path);

  async function noteLinks(path: string): Promise<void> {
    if (path === '/' || !firstVisit(`link:${path}`)) return;
    await noteLinks(dirname(path));
    const to = await readlink(path).catch(() => undefined);
    if (to === undefined) return;
    const at = join(await realpath(dirname(path)), basename(path));
    if (isHidden(at)) links.set(at, to);
    await noteLinks(resolve(dirname(at), to));
  }

  /** Gives the real path, if that is one that had to be revealed. */
  async function show(path: string): Promise<string | undefined> {
    const real = await realpath(path).catch(() => undefined);
    if (!real || holdsHidden(real)) return undefined;
    await noteLinks(path);
    if (!isHidden(real)) return undefined;
    paths.add(real);
    return real;
  }

  async function showFolder(path: string): Promise<void> {
    const real = firstVisit(path) && (await show(path));
    if (!real) return;
    const beside = holdsHidden(dirname(real)) ? [] : (BESIDE.get(basename(real)) ?? []);
    await Promise.all(beside.map((name) => show(join(dirname(real), name))));
    for (const name of await readdir(real).catch(() => [])) {
      if (await isProgram(join(real, name))) await showProgram(join(real, name));
    }
  }

  async function showProgram(path: string): Promise<void> {
    const real = firstVisit(path) && (await show(path));
    if (!real) return;
    const packages = /^.*?\/node_modules(?=\/)/.exec(real)?.[0];
    if (packages) await show(packages);
    else if (basename(dirname(real)) === 'bin') await showFolder(dirname(real));
    const interpreter = await interpreterOf(real).catch(() => undefined);
    if (interpreter) await showProgram(interpreter);
  }

  await Promise.all([
    ...searchFolders(wanted.searchPath)
      .filter((folder) => !WINDOWS_DRIVE.test(folder))
      .map(showFolder),
    ...(wanted.programs ?? []).map(showProgram),
    ...(wanted.files ?? []).map(show),
  ]);
  return { paths, links };
}

async function interpreterOf(script: string): Promise<string | undefined> {
  const handle = await open(script);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(512));
    return /^#!\s*(\/\S+)/.exec(buffer.toString('utf8', 0, bytesRead))?.[1];
  } finally {
    await handle.close();
  }
}
