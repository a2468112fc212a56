import { createHash, randomUUID } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** A name that is safe for a file or a channel, and stands for these words. */
export const digest = (...words: string[]): string =>
  createHash('sha256').update(JSON.stringify(words)).digest('hex').slice(0, 32);

/** A random id that a folder keeps from one start to the next. The caller holds the folder's lock. */
export async function folderId(folder: string): Promise<string> {
  const file = join(folder, 'id');
  const known = await readFile(file, 'utf8').catch(() => '');
  if (known) return digest(known);
  const made = randomUUID();
  await writeFile(file, made, { flush: true });
  return digest(made);
}
