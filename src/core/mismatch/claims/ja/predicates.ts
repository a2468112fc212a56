import { re } from '../pattern.ts';
import { byVerb, type Meaning } from '../sense.ts';
import { FAVOURS, INERT, MADE_TO, OPEN_SENSES, REPORT, REVISIT, SENSES } from './senses.ts';
import { conjugate, endingOf, PARTICLES, type Ending } from './verbs.ts';

/** A verb in a clause, with an ending that can assert something. */
export type Predicate = {
  start: number;
  end: number;
  ending: Ending;
  /** The verbs of the lexicon that it can be, and what they can mean. */
  verbs: string[];
  meanings: readonly Meaning[];
  /** Whether it is only known to be the last verb of the clause. */
  isOpen: boolean;
  /** Whether its ending is one that people use of their own acts: ておきます, いたします, ますね. */
  isWilled: boolean;
  /** Whether it is tied to this moment, as 中 and ているところ are and a plain ています is not. */
  isUnderWay: boolean;
};

const MEANINGS = byVerb(SENSES);
const FAVOUR_MEANINGS = byVerb(FAVOURS);
const VERBS = new Set([...MEANINGS.keys(), ...FAVOUR_MEANINGS.keys(), ...REPORT, ...REVISIT]);
const FORMS = Map.groupBy(
  VERBS.values().flatMap((verb) => conjugate(verb).map(([written, suru]) => ({ verb, written, suru }))),
  ({ written }) => written,
);

// 見送る is not 送る, nor 締め切る 切る.
const LISTED = new RegExp(
  `(?<!見|締め?|区|[てで](?=あげ))(?:${[...FORMS.keys()].sort((a, b) => b.length - a.length).join('|')})`,
  'g',
);
// させていただく is only humble.
const CAUSED = /(?<![知合あ])(?:させ|[かがたばまらわ]せ)(?!て(?:いただ|頂|もら))|[てで]もら/g;
// The ending of any verb that closes a clause. A plain present counts only with a particle, as in やるで.
const LAST = re`(?:(?<state>[てで](?:あります|ある)|(?:(?<=[一-龠し])済み?|(?<=[一-龠]{2})完了)(?:です)?)
  |(?<past>(?:[てで]お[いき]|[とど][いき])?(?:ました|(?<=[いっしんえけせめげれちべ])[ただ]))
  |(?:[てで]お|[とど])[くき](?:ます)?|ます|(?<=[るうくぶむ]|[^でま]す)(?=[ねわぞぜ]|で(?![すし])|けん
  |ばい))${PARTICLES}$`;
// 言わんとく and 言わないでおく deny; 頼んどく does not.
const DENIED = /(?:(?<![込頼運選呼組読])ん|ない|ず)に?$/;
const COMES_TO = /[にて][来き]$/;
const UNDER_WAY = /^(?:中|.{0,5}ところ|し?て?おりま)/;
const FAVOUR = /^.{0,2}(?:[てで]お|[とど])(?:いた|きました)/;
const WILLED = re`(?:[てで]お|[とど])[くきい]|いたし|させていただ|[てで]き(?=ます)|[いきしりみえけせ]に[来き]ます|参り
  |参上
  |お[一-龠][ぁ-ん]し(?=ます)|ます(?:から)?(?:ね|わ)`;

/** Finds the verbs of a clause in order: those of the lexicon, causatives of any verb, and whichever comes last. */
export function predicates(clause: string): Predicate[] {
  const found = [...listedVerbs(clause), ...causatives(clause)].sort((a, b) => a.start - b.start);
  return [...found, ...lastVerb(clause)];
}

function placeOf({ 0: written, index: start, input: clause }: RegExpExecArray) {
  const end = start + written.length;
  const isWilled = WILLED.test(clause.slice(Math.max(0, end - 2), end + 9));
  return { start, end, isWilled, isUnderWay: UNDER_WAY.test(clause.slice(end)), isOpen: false };
}

function listedVerbs(clause: string): Predicate[] {
  return [...clause.matchAll(LISTED)].flatMap((match) => {
    const place = placeOf(match);
    const readings = (FORMS.get(match[0]) ?? []).flatMap(({ verb, suru }) => {
      const ending = endingOf(suru, clause.slice(place.end));
      return ending ? [{ verb, ending }] : [];
    });
    const verbs = readings.map(({ verb }) => verb);
    const tables = FAVOUR.test(clause.slice(place.end - 1)) ? [MEANINGS, FAVOUR_MEANINGS] : [MEANINGS];
    const meanings = tables.flatMap((table) => verbs.flatMap((verb) => table.get(verb) ?? []));
    return readings.slice(0, 1).map(({ ending }) => ({ ...place, ending, verbs, meanings }));
  });
}

function causatives(clause: string): Predicate[] {
  return [...clause.matchAll(CAUSED)].flatMap((match) => {
    const place = placeOf(match);
    const ending = endingOf(match[0].endsWith('せ') ? 'させ' : 'してもら', clause.slice(place.end));
    return ending ? [{ ...place, ending, verbs: [], meanings: MADE_TO }] : [];
  });
}

function lastVerb(clause: string): Predicate[] {
  const last = LAST.exec(clause);
  if (!last) return [];
  const stem = clause.slice(0, last.index).slice(-8);
  const isInert = INERT.test(stem);
  // 言いに来ます does nothing to an object, but it can keep a time.
  if (DENIED.test(stem) || (isInert && !COMES_TO.test(stem))) return [];
  const ending = last.groups?.['state'] ? 'state' : last.groups?.['past'] ? 'past' : 'future';
  const isWilled = WILLED.test(stem.slice(-6) + last[0]);
  return [{ ...placeOf(last), ending, verbs: [], meanings: isInert ? [] : OPEN_SENSES, isOpen: true, isWilled }];
}
