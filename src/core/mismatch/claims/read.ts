import { AGENT, JOB, type Claim, type Deed, type Known, type Section } from './claim.ts';
import { readEnglish } from './en/grammar.ts';
import { ENGLISH_SECTIONS, ENGLISH_SEQUEL } from './en/sections.ts';
import { WORKER as ENGLISH_WORKER } from './en/nouns.ts';
import { WORKER as JAPANESE_WORKER } from './ja/nouns.ts';
import { readJapanese } from './ja/grammar.ts';
import { JAPANESE_SECTIONS, JAPANESE_SEQUEL } from './ja/sections.ts';
import { JAPANESE, PATH, PATHS, re } from './pattern.ts';
import { fold, segment, type Sentence } from './segment.ts';

/** A claim, with the sentence that makes it and the known jobs and agents that its clause names. */
export type Said = Claim & { sentence: string; names: string[] };

const KANA = /[ぁ-ん]/;

const SECTIONS = [...JAPANESE_SECTIONS, ...ENGLISH_SECTIONS];
// An agent whose name is a word for any worker is more often started than written to.
const IS_WORKER = re`^(?:${ENGLISH_WORKER}|${JAPANESE_WORKER})$`;
const SEQUELS = [JAPANESE_SEQUEL, ENGLISH_SEQUEL];

const LISTED: Partial<Record<Deed, RegExp>> = { write: re`^${PATH}`, spawn: /^[a-z]\w*(?:-\w+)+(?![\w./-])/ };

/** Reads a reply and lists what its speaker claims to do or to have done. */
export function readClaims(prose: string, known: Known): Said[] {
  const mark = marker(known);
  const read = (sentences: Sentence[], section: Section): Said[] =>
    sentences.flatMap(({ written, text }, index) => {
      const { marked, names } = mark(text);
      const japanese = JAPANESE.test(marked) ? readJapanese(marked, section) : [];
      const english = KANA.test(marked) ? [] : readEnglish(marked, section);
      const isSequel = SEQUELS.some(
        ({ waits, goesOn }) => goesOn.test(text) && waits.test(sentences[index - 1]?.text ?? ''),
      );
      return [...japanese, ...english]
        .filter(({ tense }) => !isSequel || tense !== 'future')
        .map((claim) => ({ ...claim, sentence: written, names }));
    });

  const claims = segment(prose).flatMap(({ leadIn, items }) => {
    const last = leadIn.at(-1);
    if (items.length === 0) return read(leadIn, 'plain');
    const title = mark(last?.text ?? '').marked;
    const section = SECTIONS.find(([, words]) => words.test(title))?.[0] ?? 'plain';
    // "Files saved:" claims each path under it.
    const announced = read(leadIn, 'plain').map((claim) => {
      const listed = items.filter(
        ([first]) => claim.sentence === last?.written && LISTED[claim.deed]?.test(first?.text ?? ''),
      );
      return { ...claim, count: Math.max(claim.count, listed.length) };
    });
    return section === 'hearsay' ? announced : [...announced, ...addUpItems(items.map((item) => read(item, section)))];
  });
  return addUpFiles(claims);
}

/** Each item of a list is a deed of its own, whereas running prose often says one thing twice. */
function addUpItems(items: Said[][]): Said[] {
  const totals = new Map<Deed, number>();
  return items.flatMap((claims) => {
    const before = new Map(totals);
    return claims.map((claim) => {
      const count = claim.count + (claim.deed === 'write' ? 0 : (before.get(claim.deed) ?? 0));
      totals.set(claim.deed, count);
      return { ...claim, count };
    });
  });
}

/** Several things may go into one file, so writes add up by the paths that they are said to have gone to. */
function addUpFiles(claims: Said[]): Said[] {
  const paths = new Set<string>();
  return claims.map((claim) => {
    const path =
      claim.deed === 'write' &&
      claim.tense === 'past' &&
      claim.dated !== 'earlier' &&
      claim.clause.match(PATHS)?.at(-1);
    return path ? { ...claim, count: Math.max(claim.count, paths.add(path.replace(/.*\/(?=.)/, '')).size) } : claim;
  });
}

/** Replaces known ids and names by one sign each, so that the lexicons can speak of them. */
function marker({ jobs, schedules = [], agents = [] }: Known): (text: string) => { marked: string; names: string[] } {
  const signs = new Map([
    ...[...jobs, ...schedules].map(({ id }) => [fold(id), JOB] as const),
    ...agents.filter((name) => !IS_WORKER.test(fold(name))).map((name) => [fold(name), AGENT] as const),
  ]);
  signs.delete('');
  const escaped = [...signs.keys()]
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replaceAll(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  // A Latin name must be a whole word and no part of a path; after "a" or "I'll" it is a plain noun or a verb.
  const anyName = new RegExp(
    String.raw`(?<![\w/-](?=\w)|\b(?:an?|another|will|ll|let me) )(?:${escaped.join('|') || '(?!)'})(?!(?<=\w)(?:[\w/-]|\.\w))`,
    'g',
  );
  return (text) => ({
    marked: text.replace(anyName, (name) => signs.get(name) ?? name),
    names: text.match(anyName) ?? [],
  });
}
