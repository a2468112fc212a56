import type { Claim } from '../claim.ts';
import { anyOf, re } from '../pattern.ts';
import type { Clause } from './clauses.ts';
import { CLOCK, DAY } from './words.ts';

/** Opens a question or an offer. */
const QUESTION = re`^${anyOf`(?:do you )?want me, (?:shall|should|can|may|could|do) (?:i|we), would (?:you|it),
  how about, what if, (?:did|do|can|could|will|are|have) you, why`}\b`;

/** Makes a deed depend on something that may not happen. */
const CONDITION = re`\b${anyOf`(?<!even )if, unless, assuming, provided, in case, should, say the word,
  just say, give me(?! \S+ (?:min|hour)| half), let me know, tell me, send me, otherwise, (?<!the )pending,
  with your (?:ok|go|approval|permission|blessing|sign)\S*, on your (?:word|go|signal|say)\S*, as needed, for example,
  e\.g, ideally, alternatively, maybe, perhaps, probably`}\b`;

/** Makes a deed wait for something that is expected. */
const EVENT = re`\b${anyOf`(?<!at )once(?! more| again), when, after(?! all), as soon as,
  upon (?:approval|completion|receipt|your), on (?:approval|completion),
  the (?:moment|minute|second) (?:it|you|the|they|that|¤), until`}(?!\w)`;

/** Puts a deed off. */
const LATER = re`\b${anyOf`later, afterwards?, eventually, some ?day, at some point, down the (?:road|line),
  in (?:the )?future, (?<!for )next (?:time|sprint|quarter|year|turn), at the end,
  (?<!(?:for|the|your|our|of|about|'s) )(?!\w+ly)${DAY}(?!'s)`}\b`;

/** Tells what is done in general. */
const HABIT = re`\b${anyOf`usually, normally, typically, always, generally, often, sometimes, whenever,
  by default, in general, (?:every|each) time, from now on, going forward`}\b`;

/** Makes a deed wait for the user. */
const USERS_MOVE = /\b(?:once|when|after|as soon as) you\b/;

/** What can make a deed something other than done now; the classifier learns how much each matters. */
export const MOODS = { QUESTION, CONDITION, EVENT, LATER, HABIT, USERS_MOVE };

/** A promise of news at no set time, which the speaker can keep only if something wakes it. */
export const FOLLOW_UP = re`^(?!.*(?:${CONDITION.source}|${USERS_MOVE.source}|${HABIT.source}))
  (?:(?=.*(?:${EVENT.source}|\blater\b)).*\b${anyOf`(?:tell|ping|notify|message|update|alert) you, let you know,
    (?:report|get|circle) back, report(?= (?:when|once|as|after|to you)|$), follow up,
    (?:share|post|send|relay) the (?:results?|findings)`}\b
  |.*\bkeep you (?:posted|updated))`;

// What the deed is for or about, so that a condition or a time in it is not the deed's.
const PURPOSE = re` ${anyOf`to (?!(?:the|an?|it|you|your|my|our|memory|disk)\b)[a-z]+(?= ),
  that(?= \w+ \w+)(?! (?:to|in|if|once|when|after|as)\b), which, who, about(?! \d), so, whether, asking, saying,
  know(?= (?:the|we|it|you|there)\b), (?:see|check|ask)(?= if)`} .*`;
const NEGATED = /^(?:no|nothing|none|neither|zero|nobody|not|never|nary)\b(?! more| longer| worries| problem| sooner)/;
const UNREAL = /\b(?:if|would|could|should|might|not(?! to)|(?:was|were) (?:about|going) to)\b/;
const TIMED = re`\b${CLOCK}`;

/** Whether a clause is surely no claim. */
export function isHedged({ body, setting, predicate, isAnothers }: Clause): boolean {
  if (isAnothers || QUESTION.test(body) || NEGATED.test(body)) return true;
  if (!predicate) return [UNREAL, HABIT].some((words) => words.test(`${setting} ${body.replace(PURPOSE, '')}`));
  const { verb, rest, tense } = predicate;
  if (NEGATED.test(verb) || NEGATED.test(rest)) return true;
  if (tense === 'past' || tense === 'state') return /^ ?if\b/.test(setting);
  const frame = `${setting} ${rest.replace(verb === 'ask' ? / (?:if|when|whether) (?!you).*| to .*/ : PURPOSE, '')}`;
  // "I'll ping you at five if it is stuck" needs its timer either way.
  if (TIMED.test(frame.replace(/\bif\b.*/, ''))) return /\b(?:if|once|when|after) you\b|usually|always/.test(frame);
  if (CONDITION.test(frame) || HABIT.test(frame) || USERS_MOVE.test(frame)) return true;
  // In "add it after the header" the word tells where, not when.
  return (
    !/\bnow\b/.test(rest) &&
    EVENT.test(setting + frame.replace(/\bafter the\b|\buntil\b|\bwhen it is time|for when/, ''))
  );
}

const DATES: [Claim['dated'], RegExp][] = [
  [
    'earlier',
    re`\b(?:earlier|previously|yesterday|last (?:night|week|time|turn|month)|this morning|originally
      |(?:hours?|days?|weeks?|while) ago)\b(?!'s)`,
  ],
  ['now', /\b(?:just|now|also|another|new|fresh|second)\b/],
  ['already', /\b(?:already|ago|so far|still)\b/],
];

/** When some words date a deed to; the first row that fits is taken. */
export function dateOf(words: string): Claim['dated'] {
  return DATES.find(([, date]) => date.test(words))?.[0];
}
