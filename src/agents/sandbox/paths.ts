import { realpath, stat } from 'node:fs/promises';
import { isAbsolute } from 'node:path';

/** Whether an absolute, normalised path is the folder or lies inside it. */
export const containsPath = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);

/** Where the paths really are, each once, without those that don't exist. */
export async function realPaths(paths: string[]): Promise<string[]> {
  const found = await Promise.all(paths.map((path) => realpath(path).catch(() => [])));
  return [...new Set(found.flat())];
}

/** The words of a command that are absolute paths of files, which it must be able to read in a sandbox. */
export async function namedFiles(words: string[]): Promise<string[]> {
  const files: string[] = [];
  for (const path of words.filter(isAbsolute)) {
    if ((await stat(path).catch(() => undefined))?.isFile()) files.push(path);
  }
  return files;
}
