import type { Reading, Section, Tense } from '../claim.ts';
import { PATH, re } from '../pattern.ts';
import { marksOf, pairs, partiesOf, runs, tagsByWord, type Token } from '../tags.ts';
import { clauses, type Clause } from './clauses.ts';
import { dateOf, FOLLOW_UP, isHedged, MOODS } from './mood.ts';
import { baseOf, hasForm } from './verbs.ts';
import { CLOCK, DAY, NOUNS, NUMBERS, PARTICLES, PEER, VERBS } from './words.ts';

const NOUN_TAGS = tagsByWord({ ...NOUNS, ...PARTICLES });
const VERB_TAGS = tagsByWord(VERBS);
const TOKEN = new RegExp(
  re`(?<PATH>${PATH})|\b(?:(?<CLOCK>${CLOCK}|\d\d?:\d\d)|(?<DAY>${DAY}\b)|(?<PEER>${PEER}))|\w+(?:-\w+)*|'s|\S`,
  'g',
);
const ASKS = /(?<!, (?:ok|okay|alright|yeah))\?$/;
const DETERMINER = /^(?:an?|the|your|my|our|this|each|every|its|their|'s)$/;
// Short words are mostly grammar, so they stand for themselves in the shape of a clause.
const GRAMMAR = re`^(?:.{1,3}|will|have|been|being|were|your|that|this|them|into|with|from|over|down|back|when|once
  |about|going|there|what|does)$`;

/** Cuts an English sentence into clauses and describes each to the classifier. */
export function readEnglish(sentence: string, section: Section): Reading[] {
  const all = clauses(sentence, section).map((clause) => {
    const tokens = tokenise(clause.body);
    return { ...clause, tokens, tags: [...new Set(tokens.flatMap(({ tags }) => tags))] };
  });
  return all.map((clause, index) => {
    const { text, detail, setting, predicate, tags } = clause;
    const [before, after] = [all[index - 1], all[index + 1]];
    const frame = predicate?.tense ?? 'none';
    const marks = [
      ...marksOf(MOODS, text),
      ...marksOf(MOODS, setting).map((mood) => `set-${mood}`),
      ...(sentence.endsWith('?') ? ['asks'] : []),
      ...(section === 'plain' ? [] : [section]),
    ];
    const whole = `${setting} ${text}`;
    return {
      clause: detail === '' ? text : `${text}: ${detail}`,
      tense: predicate?.tense ?? tenseOf(text),
      dated: dateOf(text),
      isHedged: isHedged(clause) || (ASKS.test(sentence) && !after),
      isFollowUp: frame === 'future' && FOLLOW_UP.test(whole) && !/CLOCK|DAY/.test([tags, before?.tags].join()),
      features: [
        ...wording(clause.tokens),
        partiesOf(tags),
        ...deed(clause, [partiesOf(tags), ...tags]),
        ...marks.flatMap((mark) => [mark, `${mark}/${frame}`]),
        ...(before?.tags ?? []).flatMap((tag) => [`<${tag}`, `<${tag}/${frame}`]),
        ...(after?.tags ?? []).map((tag) => `>${tag}`),
        ...(before && /CLOCK|DAY/.test(before.tags.join()) ? tags.map((tag) => `<CLOCK>${tag}`) : []),
        ...(before && /\b(?:it|them|one)\b/.test(text) ? before.tags.map((tag) => `it=${tag}`) : []),
        `<${before ? (before.predicate?.tense ?? 'none') : ''}/${frame}`,
      ],
    };
  });
}

/** Without a verb of the speaker's, a clause tells how things stand, or how they will. */
const tenseOf = (text: string): Tense => (/\bwill\b/.test(text) ? 'future' : 'state');

function tokenise(text: string): Token[] {
  let previous = '';
  return Array.from(text.matchAll(TOKEN), ({ 0: word, groups = {} }) => {
    const placeholder = Object.keys(groups).find((name) => groups[name]);
    const token = placeholder ? { word: placeholder, tags: [placeholder] } : tag(word, DETERMINER.test(previous));
    previous = word;
    return token;
  });
}

function tag(word: string, isNoun: boolean): Token {
  if (/^\d/.test(word) || (word !== 'one' && Object.hasOwn(NUMBERS, word))) return { word: '0', tags: [] };
  const nouns = NOUN_TAGS.get(word) ?? NOUN_TAGS.get(word.replace(/s$/, '')) ?? [];
  const verbs = VERB_TAGS.get(baseOf(word) ?? word.replace(/s$/, '')) ?? [];
  const tags = isNoun && nouns.length > 0 ? nouns : [...nouns, ...verbs];
  return tags.length === 0 && word.includes('-') ? { word: 'ID', tags: ['ID'] } : { word, tags };
}

function wording(tokens: Token[]): string[] {
  const words = ['^', ...tokens.map(({ word }) => word), '$'];
  const stems = tokens.map(({ word }) => baseOf(word) ?? word.replace(/(?<=...)(?:ing|ed|s)$/, ''));
  const shapes = ['^', ...tokens.map(shapeOf), '$'];
  return [
    ...runs('', words, 1, 2),
    ...runs('~', stems, 1, 1),
    ...runs('=', shapes, 2, 3),
    `=${shapes.slice(0, 4).join(' ')}`,
    ...pairs(tokens.flatMap(({ tags }) => tags)),
  ];
}

function shapeOf({ word, tags: [tag] }: Token): string {
  if (GRAMMAR.test(word) && (!tag || /^(?:have|do|let)$/.test(word))) return word;
  const ending = hasForm(word, 'ing') ? 'ing' : hasForm(word, 'past') ? 'ed' : /[^s]s$/.test(word) ? 's' : '';
  return (tag ?? '_') + ending;
}

/** The speaker's verb and tense, each with the classes of the other words. */
function deed({ predicate }: Clause, tags: string[]): string[] {
  if (!predicate) return ['none', ...tags.map((tag) => `none/${tag}`)];
  const { verb, rest, tense } = predicate;
  const [kind = 'OTHER'] = VERB_TAGS.get(verb) ?? [];
  const particles = rest.match(/\b(?:off|up|down|out|over|back|know|you)\b/g) ?? [];
  return [
    `I/${tense}`,
    `I/${verb}`,
    `I/${kind}`,
    `${tense}/${kind}`,
    ...[...tags, ...particles].flatMap((tag) => [`I/${tag}`, `${tense}/${tag}`, `${verb}+${tag}`, `${kind}+${tag}`]),
  ];
}
