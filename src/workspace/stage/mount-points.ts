import { mkdir, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { loadRecord, saveRecord } from '../disk/records.ts';
import { look } from '../disk/regular.ts';
import { ancestors, containsPath } from '../paths.ts';
import type { Site } from '../site.ts';

/** `spare` folders go once they are empty and no stage is mounted in them: removing one would unmount that stage. */
type Book = { spare: string[]; held: [key: string, folders: string[]][] };

async function withBook<T>(site: Site, use: (book: Book, save: () => Promise<void>) => Promise<T>): Promise<T> {
  const path = join(site.store, 'mount-points.json');
  return site.lock(path, async () => {
    const book = (await loadRecord<Book>(path)) ?? { spare: [], held: [] };
    const before = JSON.stringify(book);
    return use(book, async () => {
      if (JSON.stringify(book) !== before) await saveRecord(path, book, false);
    });
  });
}

/** Makes sure that real folders exist for a stage to be mounted on, and keeps them until `release`. */
export function hold(site: Site, key: string, folders: string[]): Promise<void> {
  return withBook(site, async (book, save) => {
    for (const folder of new Set(folders.flatMap((path) => [path, ...ancestors(path)]))) {
      if (!site.roots.some((root) => containsPath(root, folder) && root !== folder)) continue;
      if (!(await look(folder))) book.spare.push(folder);
    }
    book.held = [...book.held.filter(([holder]) => holder !== key), [key, folders]];
    await save();
    for (const folder of folders) await mkdir(folder, { recursive: true });
  });
}

/** The folders that exist only because a stage needed them. */
export const spareFolders = (site: Site): Promise<string[]> => withBook(site, async (book) => book.spare);

/** At start-up no stage is mounted, whatever the last process was in the middle of. */
export async function releaseAll(site: Site): Promise<void> {
  for (const [key] of await withBook(site, async (book) => book.held)) await release(site, key);
}

/** Gives up a stage's mount points, and removes those and the `emptied` folders where nothing needs them. */
export function release(site: Site, key: string, emptied: string[] = []): Promise<void> {
  return withBook(site, async (book, save) => {
    book.held = book.held.filter(([holder]) => holder !== key);
    const needed = new Set(book.held.flatMap(([, folders]) => folders.flatMap((path) => [path, ...ancestors(path)])));
    const deepestFirst = [...new Set([...book.spare, ...emptied])].toSorted((a, b) => b.length - a.length);
    for (const folder of deepestFirst) {
      const fixed = [site.root, ...site.shared].includes(folder);
      // It fails when the folder holds something, which is then somebody's.
      if (!fixed && !needed.has(folder)) await rmdir(folder).catch(() => {});
    }
    book.spare = deepestFirst.filter((folder) => needed.has(folder));
    await save();
  });
}
