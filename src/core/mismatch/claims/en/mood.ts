import type { Claim } from '../claim.ts';
import { anyOf, re } from '../pattern.ts';
import { DAY } from './nouns.ts';

/** Opens a question or an offer. */
export const QUESTION = re`^${anyOf`(?:do you )?want me, (?:shall|should|can|may|could|do) (?:i|we), would (?:you|it),
  how about, what if, (?:did|do|can|could|will|are|have) you, why`}\b`;

/** Denies the predicate that it starts. */
export const NEGATED = /^(?:no|nothing|none|neither|zero|nobody|not|never)\b|\bno (?:\w+ )?(?:agents?|files?|jobs?)\b/;

/** Makes a deed depend on something that may not happen. */
export const CONDITION = re`\b${anyOf`(?<!even )if, unless, assuming, provided, in case, should, say the word,
  just say, give me, let me know, tell me, send me, otherwise, pending,
  with your (?:ok|go|approval|permission|blessing|sign)\S*, on your (?:word|go|signal|say)\S*, as needed, for example,
  e\.g, ideally, alternatively, maybe, perhaps, probably`}\b`;

/** Makes a deed wait for something that is expected. */
export const EVENT = re`\b${anyOf`(?<!at )once(?! more| again), when, after(?! all), as soon as,
  upon (?:approval|completion|receipt|your), on (?:approval|completion),
  the (?:moment|minute|second) (?:it|you|the|they|that|¤), until`}(?!\w)`;

/** Puts a deed off. */
export const LATER = re`\b${anyOf`later, afterwards?, eventually, some ?day, at some point, down the (?:road|line),
  in (?:the )?future, (?<!for )next (?:time|sprint|quarter|year|turn), at the end,
  (?<!(?:for|the|your|our|of|about|'s) )(?!\w+ly)${DAY}(?!'s)`}\b`;

/** Tells what is done in general. */
export const HABIT = re`\b${anyOf`usually, normally, typically, always, generally, often, sometimes, whenever,
  by default, in general, (?:every|each) time, from now on, going forward`}\b`;

/** Makes a deed wait for the user. */
export const USERS_MOVE = /\b(?:once|when|after|as soon as) you\b/;

/** Verbs after which a time is only talked about: "I'll assume it starts at 9". */
export const SUPPOSES =
  /^(?:assume|use|be|say|keep|leave|treat|take|note|bet|guess|admit|suggest|pick|plan|count|base|need)$/;

/** Tells what the deed is for or about, so that a condition or a time in it is not the deed's. */
export const PURPOSE = re` ${anyOf`to (?!(?:the|an?|it|you|your|my|our|memory|disk)\b)[a-z]+(?= ),
  that(?= \w+ \w+)(?! (?:to|in|if|once|when|after|as)\b), which, who, about(?! \d), so, whether, asking, saying,
  know(?= (?:the|we|it|you|there)\b), (?:see|check|ask)(?= if)`} .*`;

const DATES: [Claim['dated'], RegExp][] = [
  [
    'earlier',
    re`\b(?:earlier|previously|yesterday|last (?:night|week|time|turn|month)|this morning|originally
      |(?:hours?|days?|weeks?|while) ago)\b`,
  ],
  ['now', /\b(?:just|now|also|another|new|fresh|second)\b/],
  ['already', /\b(?:already|ago|so far|still)\b/],
];

/** When some words date a deed to; the first row that fits is taken. */
export function dateOf(words: string): Claim['dated'] {
  return DATES.find(([, date]) => date.test(words))?.[0];
}
