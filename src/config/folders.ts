import { accessSync, constants, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, normalize, relative, resolve } from 'node:path';
import { contains } from '../core/plan/scope.ts';

/** Banto's own folder and the user's home, both real. */
export type Bases = { folder: string; home: string };

/** A path with its links resolved, as far as it exists. */
export function realPlace(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path === dirname(path) ? path : join(realPlace(dirname(path)), basename(path));
  }
}

/** A path from the settings, made absolute. */
export const absolute = (path: string, from: string, home: string): string =>
  /^~(\/|$)/.test(path) ? resolve(home, `.${path.slice(1)}`) : resolve(from, path);

/** A program from the settings: an absolute path, or a bare name to look for on `PATH`. */
export const programAt = (name: string, { folder, home }: Bases): string =>
  name.includes('/') ? absolute(name, folder, home) : name;

/** A path without `./`, doubled slashes or a slash at its end. */
export const tidy = (path: string): string => normalize(path).replace(/(?<=.)\/$/, '');

const holds = (outer: string, inner: string) => outer === '/' || contains({ key: outer }, { key: inner });

/** A real place as `Target.path` spells it. */
export const targetPath = (real: string, workspace: string): string =>
  holds(workspace, real) ? relative(workspace, real) || '.' : real;

/** Why agents may not be given a real place, if there is a reason. */
export function exposure(real: string, { folder, home }: Bases): string | undefined {
  if (holds(real, folder)) return "is or contains Banto's own folder, with its secrets. Choose another folder.";
  if (holds(real, home)) return 'is or contains your home folder. Choose a folder inside it.';
  for (const name of ['.banto', 'souls', 'memory']) {
    const own = realPlace(join(folder, name));
    if (holds(own, real) || holds(real, own))
      return `overlaps ${name}/, which jobs may not touch. Choose another folder.`;
  }
  try {
    const stats = statSync(real, { throwIfNoEntry: false });
    if (stats?.isFile()) return 'is a file. Choose a folder.';
    if (stats) accessSync(real, constants.X_OK);
    return undefined;
  } catch (error) {
    return `cannot be opened (${String(error)}). Give this user access to it, or choose another folder.`;
  }
}
