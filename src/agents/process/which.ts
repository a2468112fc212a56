import { access, constants, stat } from 'node:fs/promises';
import { delimiter, isAbsolute, join, resolve } from 'node:path';

/** The folders of a `PATH`. Relative ones are left out: they would mean whatever a job had put there. */
export const searchFolders = (searchPath = ''): string[] => searchPath.split(delimiter).filter(isAbsolute);

/** Whether there is a file at the path that can be run. */
export async function isProgram(path: string): Promise<boolean> {
  try {
    await access(path, constants.X_OK);
    return (await stat(path)).isFile();
  } catch {
    return false;
  }
}

/** The absolute path of a program given by its path, or by its name on the `PATH`. */
export async function which(name: string, searchPath: string | undefined): Promise<string | undefined> {
  const candidates = name.includes('/') ? [resolve(name)] : searchFolders(searchPath).map((dir) => join(dir, name));
  for (const candidate of candidates) if (await isProgram(candidate)) return candidate;
  return undefined;
}
