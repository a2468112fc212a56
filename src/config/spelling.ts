import { diffChars } from 'diff';

/** The known key that the fewest added or dropped letters lead to, within `limit` of them. Case does not count. */
export function nearest(key: string, known: readonly string[], limit: number): string | undefined {
  let best: string | undefined;
  let least = limit + 1;
  for (const candidate of known) {
    const changes = diffChars(key.normalize('NFKC'), candidate, { ignoreCase: true, maxEditLength: limit });
    if (!changes) continue;
    const distance = changes.reduce((sum, part) => sum + (part.added || part.removed ? part.count : 0), 0);
    if (distance < least) [best, least] = [candidate, distance];
  }
  return best;
}

/** The known key that this one is most likely a slip for: one letter added, dropped, changed or swapped. */
export const slipFor = (key: string, known: readonly string[]): string | undefined => nearest(key, known, 2);
