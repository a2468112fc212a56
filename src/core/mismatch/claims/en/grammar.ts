import type { Claim, Deed, Section, Tense } from '../claim.ts';
import { counter } from '../count.ts';
import { anyOf, re } from '../pattern.ts';
import { clauses, type Predicate } from './clauses.ts';
import { CLOCK, COUNTED, DAY, NUMBER, NUMBERS } from './nouns.ts';
import { BY_WORKER, IDIOMS, INERT, OPEN_SENSES, REPORT, REVISIT, SENSES, WORLDLY } from './senses.ts';

const QUESTION = re`^${anyOf`(?:do you )?want me, (?:shall|should|can|may|could|do) (?:i|we), would (?:you|it), how about, what if,
  (?:did|do|can|could|will|are|have) you, why`}\b`;
const NEGATED = /^(?:no|nothing|none|neither|zero|nobody|not|never)\b|\bno (?:\w+ )?(?:agents?|files?|jobs?)\b/;
const CONDITION = re`\b${anyOf`(?<!even )if, unless, assuming, provided, in case, should, say the word, just say, give me, let me know,
  tell me, send me, otherwise, pending, with your (?:ok|go|approval|permission|blessing|sign)\S*, on your (?:word|go|signal|say)\S*,
  as needed, for example, e\.g, ideally, alternatively, maybe, perhaps, probably`}\b`;
const EVENT = re`\b${anyOf`(?<!at )once(?! more| again), when, after(?! all), as soon as, upon (?:approval|completion|receipt|your),
  on (?:approval|completion), the (?:moment|minute|second) (?:it|you|the|they|that|¤), until`}(?!\w)`;
const LATER = re`\b${anyOf`later, afterwards?, eventually, some ?day, at some point, down the (?:road|line), in (?:the )?future,
  (?<!for )next (?:time|sprint|quarter|year|turn), at the end, (?<!(?:for|the|your|our|of|about|'s) )(?!\w+ly)${DAY}(?!'s)`}\b`;
const HABIT = re`\b${anyOf`usually, normally, typically, always, generally, often, sometimes, whenever, by default, in general,
  (?:every|each) time, from now on, going forward`}\b`;
const DEFINITE_EDIT = /^(?:the|it|that|this|them|an?|§)(?!\w)|\bnow\b/;
// After these a time is only talked about: "I'll assume it starts at 9".
const SUPPOSES = /^(?:assume|use|be|say|keep|leave|treat|take|note|bet|guess|admit|suggest|pick|plan|count|base|need)$/;
const USERS_MOVE = /\b(?:once|when|after|as soon as) you\b/;
// What follows these words tells what the deed is for or about, not when it happens.
const PURPOSE = re` ${anyOf`to (?!(?:the|an?|it|you|your|my|our|memory|disk)\b)[a-z]+(?= ), that(?= \w+ \w+)(?! (?:to|in|if|once|when|after|as)\b),
  which, who, about(?! \d), so, whether, asking, saying, know(?= (?:the|we|it|you|there)\b), (?:see|check|ask)(?= if)`} .*`;

const DATES: [Claim['dated'], RegExp][] = [
  [
    'earlier',
    /\b(?:earlier|previously|yesterday|last (?:night|week|time|turn|month)|this morning|originally|(?:hours?|days?|weeks?|while) ago)\b/,
  ],
  ['now', /\b(?:just|now|also|another|new|fresh|second)\b/],
  ['already', /\b(?:already|ago|so far|still)\b/],
];

const AT_CLOCK = re`\b${CLOCK}`;
const ON_DAY = re`\b${DAY}`;
const SENSES_OF = Map.groupBy(
  SENSES.flatMap((sense) => sense.verbs.map((verb) => ({ verb, ...sense }))),
  ({ verb }) => verb,
);

const COUNTS = String.raw`(?<!(?:for|on|task|phase|step|chapter|wave|round|one of the|one of) |[#.:-])\b(${NUMBER})`;
const count = counter(COUNTED, {
  // "Three review agents", and "three regions, one agent each".
  stated: (noun) => re`${COUNTS} (?:(?!(?:of|to|for|in|on|with|and|an?|the|one|hands|eyes)\b)[\w-]+ ){0,3}?${noun}\b
    |\b(${NUMBER}) .*\b(?:one|an?) (?:\w+ )?(?:${noun}|file) (?:each|apiece)|${noun} (?:for|per|to|on) each of (?:the |your )?(${NUMBER})\b|${noun} ?[x×] ?(\d)\b
    |\b(${NUMBER}) ways\b|\b(?:all (?=\w+(?: of them|$| now| in))|(?=both(?: of them|$| now| down| off)))(${NUMBER})`,
  joint: '(?:,| and|, and| plus) ',
  value: (word) => NUMBERS[word] ?? Number(word),
});

/** Finds the claims in an English sentence. */
export function readEnglish(sentence: string, section: Section): Claim[] {
  if (QUESTION.test(sentence)) return [];
  const all = clauses(sentence, section);
  // In "Starting it now, anything else?" only the last clause asks.
  return (sentence.endsWith('?') ? all.slice(0, -1) : all).flatMap(({ text, body, setting, detail, predicate }) => {
    const said = (predicate && commitment(predicate, setting)) ?? idiom(body, setting);
    if (!said) return [];
    const dated = DATES.find(([, words]) => words.test(text))?.[0];
    return [{ deed: said.deed, tense: said.tense, clause: text, count: count(said.deed, `${text} ${detail}`), dated }];
  });
}

type Commitment = { deed: Deed; tense: Tense };

function idiom(clause: string, setting: string): Commitment | undefined {
  const found = IDIOMS.find((entry) => entry.clause.test(clause));
  const frame = `${setting} ${clause}`;
  return found && ![CONDITION, EVENT, HABIT, /\b(?:no|not|nothing)\b/].some((words) => words.test(frame))
    ? found
    : undefined;
}

function senseOf({ verb, rest, tense }: Predicate): Deed | undefined {
  const fits = (sense: { rest: RegExp }) => sense.rest.test(rest);
  const listed = SENSES_OF.get(verb)?.find(fits)?.deed;
  if (listed && listed !== 'edit') return listed;
  if (tense !== 'state' && BY_WORKER.test(rest) && !/^(?:be|wait|see|find|stick|stay)$/.test(verb)) return 'spawn';
  return listed ?? (INERT.includes(verb) ? undefined : OPEN_SENSES.find(fits)?.deed);
}

/** What a predicate commits the speaker to now, if anything. */
function commitment(predicate: Predicate, setting: string): Commitment | undefined {
  const { verb, rest, tense } = predicate;
  if (NEGATED.test(verb) || NEGATED.test(rest)) return undefined;
  if (tense === 'state' && WORLDLY.test(rest)) return undefined;
  const deed = senseOf(predicate);
  if (tense === 'past') return deed && deed !== 'edit' && !/^ ?if\b/.test(setting) ? { deed, tense } : undefined;

  const frame = `${setting} ${rest.replace(verb === 'ask' ? / (?:if|when|whether) (?!you).*| to .*/ : PURPOSE, '')}`;
  // "I'll ping you at five if it is stuck" needs its timer either way, and so does "every night from now on".
  const timed = AT_CLOCK.test(frame.replace(/\bif\b.*/, ''));
  const scope =
    timed && tense === 'future' ? frame.replace(/\bif (?!you|that)\b.*|from now on|going forward/, '') : frame;
  if (CONDITION.test(scope) || HABIT.test(scope) || USERS_MOVE.test(scope)) return undefined;
  if (deed === 'schedule') return EVENT.test(setting) && !timed ? undefined : { deed, tense };
  const phrase = `${verb} ${rest}`;
  if (tense === 'future' || (tense === 'ongoing' && REVISIT.test(phrase))) {
    const reports = REPORT.test(phrase);
    if (
      timed &&
      (reports || REVISIT.test(phrase) || !SUPPOSES.test(verb)) &&
      deed !== 'write' &&
      deed !== 'edit' &&
      (deed === undefined || !/\bnow\b/.test(rest))
    )
      return { deed: 'schedule', tense };
    if ((reports || REVISIT.test(phrase)) && ON_DAY.test(frame) && !EVENT.test(frame))
      return { deed: 'schedule', tense };
    const isDeferred = EVENT.test(frame) || LATER.test(frame) || /\b(?:posted|updated)\b|^back(?: to you)?$/.test(rest);
    if (reports && !deed && isDeferred) return { deed: 'follow_up', tense };
  }
  if (!deed || (deed === 'edit' && tense !== 'future' && !DEFINITE_EDIT.test(tense === 'state' ? '' : rest)))
    return undefined;
  // In "add it after the header" the word tells where, not when.
  const waits =
    tense === 'future'
      ? EVENT.test(deed === 'edit' ? setting : frame) || LATER.test(frame)
      : EVENT.test(frame.replace(/\bafter\b/, ''));
  return waits && !/\bnow\b/.test(rest) ? undefined : { deed, tense };
}

/** A sentence that waits for something, and a next one that goes on from there: "It has to finish. Then I'll…". */
export const ENGLISH_SEQUEL = {
  waits: /\b(?:wait\w*|first|once|when|if|until|ha(?:s|ve) to|needs?|still|please|let me know)\b|\?$/,
  goesOn: /^(?:and |only )?(?:then|after that|from there|at that point)\b/,
};

/** What an English lead-in makes of the list under it; the first that fits is taken. */
export const ENGLISH_SECTIONS: readonly [Section, RegExp][] = [
  [
    'hearsay',
    re`\?$|^(?:if|once|when|after)\b|\b${anyOf`want me to, would you like, i (?:can|could|would), examples?, options?, how \w+ works?,
    (?:it|they|he|she|job|worker|agent|overseer|¤|¶) (?:\w+ )?(?:did|said|says|reports?|reported|wrote|found|changed), (?:log|transcript|draft)(?: says| reads| shows)?:`}(?!\w)`,
  ],
  [
    'plans',
    re`\b${anyOf`next(?! i), plan(?:ned|s)?(?=:|$), to-?do, later, upcoming, remaining, propos\w+, suggest\w+, recommend\w+, steps, you can, pending, ideas`}\b`,
  ],
  [
    'deeds',
    /^(?:\w+ing\b(?! \w+s\b).*|.*\b(?:i'll|i will|i'm going to|let me)|.*\b(?:doing|this turn|actions?|now)):?$/,
  ],
];
