import { realpath } from 'node:fs/promises';

/** Where the paths really are, each once, without those that don't exist. */
export async function realPaths(paths: string[]): Promise<string[]> {
  const found = await Promise.all(paths.map((path) => realpath(path).catch(() => [])));
  return [...new Set(found.flat())];
}
