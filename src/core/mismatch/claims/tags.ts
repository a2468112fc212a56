import { items } from './pattern.ts';

/** A word, or a placeholder for a path, a time or a number, with the classes that it belongs to. */
export type Token = { word: string; tags: readonly string[] };

/** Turns lists of words by class into the classes of each word. */
export function tagsByWord(classes: Readonly<Record<string, string>>): ReadonlyMap<string, string[]> {
  const rows = Object.entries(classes).flatMap(([tag, words]) => items(words).map((word) => ({ tag, word })));
  return new Map([...Map.groupBy(rows, ({ word }) => word)].map(([word, own]) => [word, own.map(({ tag }) => tag)]));
}

/** Every run of `least` to `most` neighbours, as features named by `prefix`. */
export function runs(prefix: string, parts: readonly string[], least: number, most: number, joint = ' '): string[] {
  const found: string[] = [];
  for (let start = 0; start < parts.length; start++) {
    let run = prefix;
    for (let size = 1; size <= most && start + size <= parts.length; size++) {
      run += (size > 1 ? joint : '') + parts[start + size - 1];
      if (size >= least) found.push(run);
    }
  }
  return found;
}

/** Each class with each later one, however far apart they stand. */
export function pairs(tags: readonly string[]): string[] {
  const distinct = [...new Set(tags)];
  return distinct.flatMap((tag, index) => distinct.slice(index + 1).map((later) => `${tag}>${later}`));
}

/** The names of the patterns that a text fits. */
export function marksOf(patterns: Readonly<Record<string, RegExp>>, text: string): string[] {
  return text === '' ? [] : Object.keys(patterns).filter((name) => patterns[name]?.test(text));
}

const PARTIES = {
  worker: ['AGENT', 'ROLE', 'PEER', 'JOB', 'ID', 'HEADS'],
  store: ['PATH', 'STORE', 'DOCUMENT'],
  time: ['CLOCK', 'DAY', 'TIMER'],
};

/** Which of a worker, a store and a time are among these classes, so that the lack of them is a feature too. */
export function partiesOf(tags: readonly string[]): string {
  const named = Object.entries(PARTIES).filter(([, own]) => own.some((tag) => tags.includes(tag)));
  return `[${named.map(([party]) => party).join()}]`;
}
