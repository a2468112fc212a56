import { AGENT, JOB, type Claim, type Known, type Section } from './claim.ts';
import { ENGLISH_SECTIONS, readEnglish } from './en/grammar.ts';
import { JAPANESE_SECTIONS, readJapanese } from './ja/grammar.ts';
import { fold, segment } from './segment.ts';

/** A claim, with the sentence that makes it and the known jobs and agents that its clause names. */
export type Said = Claim & { sentence: string; names: string[] };

const KANA = /[ぁ-ん]/;
const JAPANESE = /[ぁ-ヶ一-龠]/;
const SECTIONS = [...JAPANESE_SECTIONS, ...ENGLISH_SECTIONS];

/** Reads a reply and lists what its speaker claims to do or to have done. */
export function readClaims(prose: string, known: Known): Said[] {
  const mark = marker(known);
  const claims: Said[] = [];
  let section: Section = 'plain';
  for (const { role, sentences } of segment(prose)) {
    let last = '';
    for (const { written, text } of sentences) {
      const { marked, names } = mark(text);
      const here = role === 'item' ? section : 'plain';
      last = marked;
      if (here === 'hearsay') continue;
      if (JAPANESE.test(marked))
        claims.push(...readJapanese(marked, here).map((claim) => ({ ...claim, sentence: written, names })));
      if (!KANA.test(marked))
        claims.push(...readEnglish(marked, here).map((claim) => ({ ...claim, sentence: written, names })));
    }
    if (role !== 'item' || last.endsWith(':'))
      section = SECTIONS.find(([, leadIn]) => leadIn.test(last))?.[0] ?? 'plain';
  }
  return claims;
}

/** Replaces known ids and names by one sign each, so that the lexicons can speak of them. */
function marker({ jobs, schedules = [], agents = [] }: Known): (text: string) => { marked: string; names: string[] } {
  const signs = new Map([
    ...[...jobs, ...schedules].map(({ id }) => [fold(id), JOB] as const),
    ...agents.map((name) => [fold(name), AGENT] as const),
  ]);
  signs.delete('');
  const longestFirst = [...signs.keys()].sort((a, b) => b.length - a.length);
  return (text) => {
    const names: string[] = [];
    let marked = text;
    for (const name of longestFirst) {
      marked = marked.replaceAll(name, (_, at: number, whole: string) => {
        if (
          /[\w/-]/.test(whole[at - 1] ?? '') ||
          /^(?:[\w/-]|\.\w)/.test(whole.slice(at + name.length, at + name.length + 2))
        )
          return name;
        names.push(name);
        return signs.get(name) ?? name;
      });
    }
    return { marked, names };
  };
}
