import { anyOf, re } from '../pattern.ts';
import { INERT, MADE_TO, OPEN_SENSES, REPORT, REVISIT, SENSES, type Sense } from './senses.ts';
import { conjugate, endingOf, PARTICLES, type Ending } from './verbs.ts';

/** A verb in a clause, with an ending that can assert something. */
export type Predicate = {
  start: number;
  end: number;
  ending: Ending;
  /** The verbs of the lexicon that it can be, and what they can mean. */
  verbs: string[];
  senses: readonly Omit<Sense, 'verbs'>[];
  /** Whether it is only known to be the last verb of the clause. */
  isOpen: boolean;
  /** Whether its ending is one that people use of their own acts: ておきます, いたします, ますね. */
  isWilled: boolean;
  /** Whether it is tied to this moment, as 中 and ているところ are and a plain ています is not. */
  isUnderWay: boolean;
};

const SENSES_OF = Map.groupBy(
  SENSES.flatMap((sense) => sense.verbs.map((verb) => ({ verb, ...sense }))),
  ({ verb }) => verb,
);
const VERBS = new Set([...SENSES_OF.keys(), ...REPORT, ...REVISIT]);
const FORMS = Map.groupBy(
  VERBS.values().flatMap((verb) => conjugate(verb).map(([written, suru]) => ({ verb, written, suru }))),
  ({ written }) => written,
);
// 見送る is not 送る, nor 締め切る 切る.
const LISTED = new RegExp(
  `(?<!見|締め?|区|[てで](?=あげ))(?:${[...FORMS.keys()].sort((a, b) => b.length - a.length).join('|')})`,
  'g',
);
const CAUSED = /(?<![知合あ])(?:させ|[かがたばまらわ]せ)(?!て(?:いただ|頂|もら))|[てで]もら/g;
const LAST = re`(?:${anyOf`([てで](?:あります|ある)), ([てで]お[いき]|[とど][いき])?(?:ました|(?<=[いっしんえけせめげれちべ])[ただ]), ([てで]お[くき]|[とど][くき])(?:ます)?, ます`})${PARTICLES}$`;
const WILLED =
  /(?:[てで]お|[とど])[くきい]|いたし|させていただ|[てで]き(?=ます)|[いきしりみえけせ]に[来き]ます|参り|参上|ます(?:から)?(?:ね|わ)/;

/** Finds the verbs of a clause in order: those of the lexicon, causatives of any verb, and whichever comes last. */
export function predicates(clause: string): Predicate[] {
  const at = (start: number, end: number) => ({
    start,
    end,
    isOpen: false,
    isUnderWay: /^(?:中|.{0,5}ところ|し?て?おりま)/.test(clause.slice(end)),
    isWilled: WILLED.test(clause.slice(end - 2, end + 9)),
  });

  const listed = [...clause.matchAll(LISTED)].flatMap(({ 0: written, index }) => {
    const end = index + written.length;
    const readings = (FORMS.get(written) ?? []).map(({ verb, suru }) => ({
      verb,
      ending: endingOf(suru, clause.slice(end)),
    }));
    const verbs = readings.filter(({ ending }) => ending).map(({ verb }) => verb);
    const ending = readings.find((reading) => reading.ending)?.ending;
    return ending
      ? [{ ...at(index, end), ending, verbs, senses: verbs.flatMap((verb) => SENSES_OF.get(verb) ?? []) }]
      : [];
  });

  const caused = [...clause.matchAll(CAUSED)].flatMap(({ 0: written, index }) => {
    const end = index + written.length;
    const ending = endingOf(written.endsWith('せ') ? 'させ' : 'してもら', clause.slice(end));
    return ending ? [{ ...at(index, end), ending, verbs: [], senses: MADE_TO }] : [];
  });

  return [...[...listed, ...caused].sort((a, b) => a.start - b.start), ...lastVerb(clause)];
}

function lastVerb(clause: string): Predicate[] {
  const last = LAST.exec(clause);
  if (
    !last ||
    (/(?:ん|ない|ず)に?$/.test(clause.slice(0, last.index)) && !/[込頼運選呼組読]ん$/.test(clause.slice(0, last.index)))
  )
    return [];
  const isWilled = WILLED.test(clause.slice(Math.max(0, last.index - 6)));
  const isInert = INERT.test(clause.slice(Math.max(0, last.index - 8), last.index));
  if (isInert && !/[にて][来き]$/.test(clause.slice(0, last.index))) return [];
  const ending = last[1]
    ? 'state'
    : /^(?:[てで]お[いき]|[とど][いき])?(?:ました|[ただ])/.test(last[0])
      ? 'past'
      : 'future';
  return [
    {
      start: last.index,
      end: clause.length,
      ending,
      verbs: [],
      senses: isInert ? [] : OPEN_SENSES,
      isOpen: true,
      isUnderWay: false,
      isWilled,
    },
  ];
}
