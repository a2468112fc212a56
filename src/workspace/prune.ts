import { join } from 'node:path';
import { look } from './disk/regular.ts';
import { list, removeTree } from './disk/tree.ts';
import { type Shelf, shelved, type Site } from './site.ts';
import { release } from './stage/mount-points.ts';

/** Removes what the store last used before the given times, except the keys in `keep`. */
export async function prune(
  site: Site,
  before: { stages: number; versions: number },
  keep: ReadonlySet<string>,
): Promise<void> {
  const shelves: Shelf[] = ['stages', 'checkouts', 'homes', 'enclosures', 'versions'];
  for (const shelf of shelves) {
    for (const { name: key } of await list(join(site.store, shelf))) {
      // An undo's ledger lasts as long as what it undid, which could otherwise be undone twice.
      const undone = key.endsWith('.undo') && (await look(shelved(site, 'versions', key.slice(0, -'.undo'.length))));
      if (keep.has(key) || undone) continue;
      await site.lock(shelved(site, 'stages', key), async () => {
        const stats = await look(shelved(site, shelf, key));
        if (!stats || stats.mtimeMs >= (shelf === 'versions' ? before.versions : before.stages)) return;
        if (shelf === 'stages') await release(site, key);
        await removeTree(shelved(site, shelf, key));
      });
    }
  }
}
