import { stat } from 'node:fs/promises';
import { isAbsolute } from 'node:path';

/** The words of a command that are absolute paths of files, which it must be able to read in a sandbox. */
export async function namedFiles(words: string[]): Promise<string[]> {
  const files: string[] = [];
  for (const path of words.filter(isAbsolute)) {
    if ((await stat(path).catch(() => undefined))?.isFile()) files.push(path);
  }
  return files;
}
