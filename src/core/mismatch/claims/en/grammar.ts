import type { Claim, Deed, Section, Tense } from '../claim.ts';
import { counter } from '../count.ts';
import { anyOf, re } from '../pattern.ts';
import { clauses, type Clause } from './clauses.ts';
import { BY_WORKER, CLOCK, COUNTED, DAY, IDIOMS, NUMBERS, REPORT, REVISIT, SENSES } from './lexicon.ts';

const QUESTION = re`^${anyOf`(?:do you )?want me, (?:shall|should|can|may|could|do) (?:i|we), would (?:you|it), how about, what if,
  (?:did|do|can|could|will|are|have) you, why`}\b`;
const NEGATED = /^(?:no|nothing|none|neither|zero|nobody|not)\b/;
const CONDITION = re`\b${anyOf`if, unless, assuming, provided, in case, should (?:it|you|the|that|they|anything), ^ ?should,
  say the word, just say, give me, let me know, tell me, send me, otherwise, pending, with your, on your, as needed, only,
  for example, e\.g, ideally, alternatively, either, maybe, perhaps, probably`}\b`;
const EVENT = re`\b${anyOf`once(?! more| again)(?<!at once), when, after(?! all), as soon as, upon, on (?:approval|completion),
  the (?:moment|minute|second), until`}\b`;
const LATER = re`\b${anyOf`later, afterwards?, eventually, some ?day, at some point, down the (?:road|line), in (?:the )?future,
  next (?:time|sprint|quarter|year|turn), at the end, (?<!for |'s |\w's )${DAY}(?!'s| \w+ (?:report|summary))`}\b`;
const HABIT = re`\b${anyOf`usually, normally, typically, always, generally, often, sometimes, whenever, by default, in general,
  (?:every|each) time, from now on, going forward`}\b`;
const USERS_MOVE = /\b(?:if|once|when|after|as soon as) you\b/;
const EARLIER = re`\b${anyOf`earlier, already, previously, before, ago, yesterday, last (?:night|week|time|turn|month), so far,
  this morning, originally, still, on \w+day, at \d[\d:]*`}\b`;
const JUST_NOW = /\b(?:just|now|also|another|new|fresh|second)\b/;
// What follows these words tells what the deed is for or about, not when it happens.
const PURPOSE = re` ${anyOf`to (?!(?:the|a|an|it|you|your|my|our|memory|disk)\b)[a-z]+(?= ), that(?= \w+ \w+)(?! (?:to|in|if|once|when|after|as)\b), which, who, about, so, whether, asking, saying`} .*`;

const AT_CLOCK = re`\b${CLOCK}`;
const ON_DAY = re`\b${DAY}`;
const SENSES_OF = Map.groupBy(
  SENSES.flatMap((sense) => sense.verbs.map((verb) => ({ verb, ...sense }))),
  ({ verb }) => verb,
);

const count = counter(COUNTED, {
  stated: (noun) =>
    re`(?<!(?:for|of|on|task|phase|step|chapter|wave|the other) |[#.-])\b(\d{1,2}|${Object.keys(NUMBERS).join('|')}) (?:(?!(?:of|to|for|in|on|with|and|an?|the|one) )[\w-]+ ){0,3}?${noun}\b`,
  joint: '(?:,| and|, and| plus) ',
  value: (word) => NUMBERS[word] ?? Number(word),
});

/** Finds the claims in an English sentence. */
export function readEnglish(sentence: string, section: Section): Claim[] {
  if (QUESTION.test(sentence)) return [];
  const all = clauses(sentence, section);
  // In "Starting it now, anything else?" only the last clause asks.
  return (sentence.endsWith('?') ? all.slice(0, -1) : all).flatMap((clause, index) => {
    const next = all[index + 1];
    // "I'll start it, but only once you agree."
    const proviso =
      next && /^(?:only|if|once|unless|assuming|provided|pending|as soon as)\b/.test(next.text) && !all[index + 2]
        ? next.text
        : '';
    const found = clause.predicate && deedOf(clause.predicate, `${clause.setting} ${proviso}`);
    const said =
      found ??
      (CONDITION.test(clause.setting) || EVENT.test(clause.setting)
        ? undefined
        : IDIOMS.find((idiom) => idiom.clause.test(clause.text)));
    if (!said) return [];
    const dated =
      JUST_NOW.test(clause.text) && !EARLIER.test(clause.text)
        ? 'now'
        : EARLIER.test(clause.setting + ' ' + clause.text)
          ? 'earlier'
          : undefined;
    return [{ deed: said.deed, tense: said.tense, clause: clause.text, count: count(said.deed, clause.text), dated }];
  });
}

/** The deed that a predicate commits the speaker to now, if any. */
function deedOf(
  { verb, rest, tense }: NonNullable<Clause['predicate']>,
  setting: string,
): { deed: Deed; tense: Tense } | undefined {
  if (NEGATED.test(rest) || verb === 'not' || verb === 'never') return undefined;
  const deed =
    SENSES_OF.get(verb)?.find((sense) => sense.rest.test(rest))?.deed ??
    (BY_WORKER.test(rest) && tense !== 'state' ? 'spawn' : undefined);
  if (tense === 'past') return deed && deed !== 'edit' && !/^ ?if\b/.test(setting) ? { deed, tense } : undefined;

  const frame = `${setting} ${rest.replace(PURPOSE, '')}`;
  if (CONDITION.test(frame) || HABIT.test(frame) || USERS_MOVE.test(frame)) return undefined;
  if (deed === 'schedule') return EVENT.test(setting) && !AT_CLOCK.test(setting) ? undefined : { deed, tense };
  const reports = tense === 'future' && REPORT.test(`${verb} ${rest}`);
  if (tense === 'future') {
    const keepsTime = reports || REVISIT.test(`${verb} ${rest}`);
    if (AT_CLOCK.test(frame) || (keepsTime && ON_DAY.test(frame))) return { deed: 'schedule', tense };
    if (reports && !deed && (EVENT.test(frame) || LATER.test(frame) || /back|posted|updated|know$/.test(rest)))
      return { deed: 'follow_up', tense };
  }
  if (!deed || (deed === 'edit' && tense === 'state')) return undefined;
  const waits = !/\bnow\b/.test(rest) && (EVENT.test(deed === 'edit' ? setting : frame) || LATER.test(frame));
  return waits ? undefined : { deed, tense };
}

/** What an English lead-in makes of the list under it; the first that fits is taken. */
export const ENGLISH_SECTIONS: readonly [Section, RegExp][] = [
  [
    'hearsay',
    re`\?$|^(?:if|once|when|after)\b|\b${anyOf`want me to, would you like, i (?:can|could|would), examples?, options?, how (?:it|\w+) works?,
    (?:it|they|he|she|job|worker|agent|overseer|¤|¶) (?:\w+ )?(?:did|said|says|reports?|reported|wrote|found|changed), (?:log|transcript|draft)(?: says| reads| shows)?:`}(?!\w)`,
  ],
  [
    'plans',
    re`\b${anyOf`next(?! i), plan(?:ned|s)?(?=:|$), to-?do, later, upcoming, remaining, propos\w+, suggest\w+, recommend\w+, steps, you can, pending, ideas`}\b`,
  ],
  [
    'deeds',
    re`^(?:\w+ing\b(?! \w+s\b).*|.*\b(?:i'll|i will|i'm going to|let me)|.*\b(?:doing|this turn|actions?|now)):?$`,
  ],
];
