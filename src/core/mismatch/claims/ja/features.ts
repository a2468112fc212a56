import type { Reading, Section, Tense } from '../claim.ts';
import { PATH, re, SLUG } from '../pattern.ts';
import { marksOf, pairs, partiesOf, runs, tagsByWord, type Token } from '../tags.ts';
import { CLAUSE_END, dateOf, ENDINGS, FOLLOW_UP, isHedged, LINK, MOODS } from './mood.ts';
import { standardise } from './standard.ts';
import { CLOCK, DAY, NOUNS, PEER, VERBS } from './words.ts';

const TAGS = tagsByWord({ ...NOUNS, ...VERBS });
const LISTED = [...TAGS.keys()].sort((a, b) => b.length - a.length).join('|');
const TOKEN = new RegExp(
  re`(?<PATH>${PATH})|(?<CLOCK>${CLOCK})|(?<DAY>${DAY})|(?<PEER>${PEER})|(?<ID>${SLUG})|(?<HEADS>\d\d?[体匹人名])
    |${LISTED}|[a-z]+|\d+|\S`,
  'g',
);
const PARTICLE = /^[がをにへはでのとも]$/;

/** Cuts a Japanese sentence into clauses and describes each to the classifier. */
export function readJapanese(sentence: string, section: Section): Reading[] {
  let earlier: string[] = [];
  return standardise(sentence)
    .split(CLAUSE_END)
    .filter((part) => /\p{L}/u.test(part))
    .flatMap((part, place, parts) => {
      // A linked verb, as in 保存して、伝えます, has the tense and mood of the last.
      const clauses = part.split(LINK).map((text) => ({ text, tokens: tokenise(text) }));
      const last = spell(clauses.at(-1)?.tokens ?? []);
      const endings = marksOf(ENDINGS, part.replace(/ ?\([^()]*\)$/, ''));
      const [form = 'noun'] = endings;
      let setting = '';
      return clauses.map(({ text, tokens }, index) => {
        const roles = rolesOf(tokens);
        const verb = tokens.findLast(({ word }) => TAGS.get(word)?.some((tag) => tag in VERBS));
        const tags = [...new Set(tokens.flatMap((token) => token.tags))];
        const parties = partiesOf(tags);
        const marks = [
          parties,
          ...marksOf(MOODS, text),
          ...marksOf(MOODS, setting).map((mood) => `set-${mood}`),
          ...(index < clauses.length - 1 ? ['linked'] : []),
          ...(place < parts.length - 1 ? ['goes-on'] : []),
          ...(section === 'plain' ? [] : [section]),
        ];
        const features = [
          ...wording(tokens),
          ...[1, 2, 3, 4, 5, 6, 8].map((size) => `$${last.slice(-size).join('')}`),
          ...endings.map((ending) => `$${ending}`),
          ...[...marks, ...roles].flatMap((mark) => [mark, `${mark}/${form}`]),
          ...(verb ? [`${verb.word}/${form}`, `$${verb.tags[0]}`, `$${verb.tags[0]}/${form}`] : []),
          ...(verb ? [parties, ...roles].flatMap((role) => [`${role}+${verb.word}`, `${role}+${verb.tags[0]}`]) : []),
          ...earlier.flatMap((role) => [`<${role}`, `<${role}+${verb?.tags[0]}`]),
        ];
        earlier = tags;
        setting += text;
        const tense = tenseOf(endings);
        const isFollowUp = tense === 'future' && FOLLOW_UP.test(part) && !/CLOCK|DAY|PEER|AGENT/.test(roles.join());
        return {
          clause: text,
          tense,
          dated: dateOf(setting),
          isHedged: isHedged(endings, setting),
          isFollowUp,
          features,
        };
      });
    });
}

function tenseOf(endings: string[]): Tense {
  return (['state', 'past', 'ongoing', 'future'] as const).find((tense) => endings.includes(tense)) ?? 'past';
}

function tokenise(text: string): Token[] {
  return Array.from(text.matchAll(TOKEN), ({ 0: word, groups = {} }) => {
    const placeholder = Object.keys(groups).find((name) => groups[name]);
    if (placeholder) return { word: placeholder, tags: [placeholder] };
    return { word: /^\d/.test(word) ? '0' : word, tags: TAGS.get(word) ?? [] };
  });
}

/** The letters of a clause; a Latin word or a placeholder counts as one. */
const spell = (tokens: Token[]) => tokens.flatMap(({ word }) => (/^\w/.test(word) ? [word] : word.split('')));

/** Each class with the particle after it, which tells its part in the clause. */
function rolesOf(tokens: Token[]): string[] {
  const roles = tokens.flatMap(({ tags }, index) => {
    const next = tokens[index + 1]?.word ?? '';
    return tags.map((tag) => tag + (PARTICLE.test(next) ? next.replace('へ', 'に') : ''));
  });
  return [...new Set(roles)];
}

function wording(tokens: Token[]): string[] {
  // The shape keeps the grammar, which is in hiragana, and has a class or a blank for everything else.
  const shapes = tokens
    .map(({ word, tags }) => tags[0] ?? (/^[ぁ-ん、:?§]/.test(word) ? word : '_'))
    .filter((shape, index, all) => shape !== '_' || all[index - 1] !== '_');
  return [
    ...runs('', spell(tokens), 1, 3, ''),
    ...runs('=', ['^', ...shapes, '$'], 2, 4, ''),
    ...pairs(tokens.flatMap(({ tags }) => tags)),
  ];
}
