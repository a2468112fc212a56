import type { Deed } from './claim.ts';
import { items } from './pattern.ts';

/** The deed that a verb names when its own words, those after it in English and before it in Japanese, fit. */
export type Meaning = { deed: Deed; words: RegExp };

/** One meaning of some verbs. */
export type Sense = Meaning & { verbs: string[] };

/** A row of a table of senses; without `words` the verbs always mean the deed. */
export function sense(deed: Deed, verbs: string, words = /^/): Sense {
  return { deed, verbs: items(verbs), words };
}

/** Indexes a table by verb, keeping its order. */
export function byVerb(senses: readonly Sense[]): Map<string, Meaning[]> {
  const rows = senses.flatMap(({ deed, verbs, words }) => verbs.map((verb) => ({ verb, deed, words })));
  return Map.groupBy(rows, ({ verb }) => verb);
}

/** The first meaning that fits; a mere `edit` gives way to any other. */
export function deedOf(meanings: readonly Meaning[], words: string): Deed | undefined {
  const fits = (meaning: Meaning) => meaning.words.test(words);
  return (meanings.find((meaning) => meaning.deed !== 'edit' && fits(meaning)) ?? meanings.find(fits))?.deed;
}
