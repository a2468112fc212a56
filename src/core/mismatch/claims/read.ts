import { affordable } from './budget.ts';
import { AGENT, JOB, type Known, type Said, type Section } from './claim.ts';
import { readEnglish } from './en/features.ts';
import { ENGLISH_SECTIONS, ENGLISH_SEQUEL } from './en/sections.ts';
import { WORKER as ENGLISH_WORKER } from './en/words.ts';
import { readJapanese } from './ja/features.ts';
import { JAPANESE_SECTIONS, JAPANESE_SEQUEL } from './ja/sections.ts';
import { WORKER as JAPANESE_WORKER } from './ja/words.ts';
import { JAPANESE, re } from './pattern.ts';
import { fold, plain, segment, type Sentence } from './segment.ts';

// English may name an agent in kanji; Japanese has kana, or hardly any English.
const ENGLISH = /^(?=[^ぁ-ん]*$).*\b[a-z]+ [a-z]+ /;

const SECTIONS = [...JAPANESE_SECTIONS, ...ENGLISH_SECTIONS];
// An agent whose name is a word for any worker is more often started than written to.
const IS_WORKER = re`^(?:${ENGLISH_WORKER}|${JAPANESE_WORKER})$`;
const SEQUELS = [JAPANESE_SEQUEL, ENGLISH_SEQUEL];

/** Cuts a reply into the clauses that may be the speaker's own. */
export function readClauses(prose: string, known: Known): Said[] {
  const mark = marker(known);
  const blocks = segment(prose);
  const chosen = affordable(blocks.flatMap(({ leadIn, items }) => [...leadIn, ...items.flat()]));
  const read = (sentences: Sentence[], section: Section, listed: string[] = []): Said[] =>
    sentences.flatMap((sentence, index) => {
      if (!chosen.has(sentence)) return [];
      const text = plain(sentence);
      const { marked, names } = mark(text);
      const language = JAPANESE.test(marked) && !ENGLISH.test(marked) ? 'ja' : 'en';
      const isSequel = SEQUELS.some(
        ({ waits, goesOn }) => goesOn.test(text) && waits.test(plain(sentences[index - 1])),
      );
      const own = {
        language,
        sentence: sentence.written,
        names,
        listed: index === sentences.length - 1 ? listed : [],
      } as const;
      return (language === 'ja' ? readJapanese : readEnglish)(marked, section)
        .filter(({ tense }) => tense !== 'future' || !(isSequel || (section === 'plans' && language === 'ja')))
        .map((reading) => ({ ...reading, ...own }));
    });

  return blocks.flatMap(({ leadIn, items: all }) => {
    const items = all.filter((sentences) => sentences.some((sentence) => chosen.has(sentence)));
    if (items.length === 0) return read(leadIn, 'plain');
    const title = mark(plain(leadIn.at(-1))).marked;
    const section = SECTIONS.find(([, words]) => words.test(title))?.[0] ?? 'plain';
    const announced = read(
      leadIn,
      'plain',
      items.map(([first]) => plain(first)),
    );
    if (section === 'hearsay') return announced;
    const listed = items.flatMap((sentences, item) =>
      read(sentences, section).map((said) => ({ ...said, place: { list: items, item } })),
    );
    return [...announced, ...listed];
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
