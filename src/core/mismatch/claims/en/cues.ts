import { JOB, type Claim, type Deed } from '../claim.ts';
import { anyOf, PATH, re } from '../pattern.ts';
import { count } from './count.ts';
import { dateOf } from './mood.ts';
import { NEW_WORKER, PEER, TASK, WHEN, WORKER } from './nouns.ts';

/** Makes a clause anything but a plain report of the speaker's own affairs. */
const HEDGE = re`\?$|(?:n't|'d)\b|§|\b${anyOf`not, no(?! more| longer| worries| problem), never, nothing, none, neither,
  would, could, can(?:not)?, may, might, should, must, if, unless, when(?:ever)?, once, after, until, before, then,
  next, than, without, instead of, wants?, needs?, plan to, happy to, think\w*, thought, wish, almost, nearly, tried,
  meaning, forgot, considered, say, says?, said, claim\w*, according, was, were, had, used to, usually, always,
  every time, typically, means, you (?:have|asked|set|saved|told|wrote), please, sorry, earlier, yesterday,
  this morning, last \w+, he, she, we, recommend, suggest`}\b`;

const I_DID = String.raw`\b(?:i've|i have|i just|^just|i(?= (?:\w+(?:ed|ent|ung)|put|got|threw|gave|made)\b)) (?:just |also |already |now )?(?!\w+ing\b|${anyOf`read, look, check, review, see, saw, found,
  notic, spot, trac, narrow, locat, count, compar, pull, went, gone, been, open, search, scan, hear, tim, lov, think,
  miss, underestimat, got (?:two|three|\d), know, like, agree, assum, am, will`})\w+`;
const FRESH = /\b(?:now|just|freshly|moments? ago|a (?:second|minute) ago|as we speak|henceforth|forthwith)\b/.source;
const AGENT = String.raw`(?:${PEER}|the (?:[\w-]+ ){1,3}agent)`;
const ALARM = String.raw`(?<!quick |friendly |this your )(?:reminder|alarm|timer|wake-?up|nudge|ping|check-in)s?\b(?!:| that| from me)`;
const HELPER = String.raw`(?=[^,]*(?:agent|worker|helper))${NEW_WORKER}`;
const BUSY = anyOf`at it, on it, on the (?:case|job), under ?way, has begun, has started, hard at, busy, off to,
  (?:is|are|'s) (?:already |now |off |out )?(?!going to)\w+ing`;

// In a longer clause two words may have nothing to do with each other.
const LONGEST = 160;

// The first that fits is taken.
const CUES: readonly [Deed, RegExp][] = [
  [
    'retry',
    re`(?:${FRESH}|${I_DID}|it(?:'s| is)|^back).*\b(?:again|afresh|anew|back (?:on|up|at|in)|second|another
      |this time)\b`,
  ],
  [
    'spawn',
    re`${I_DID}.*(?:${NEW_WORKER}|\bsub-?agents?\b)|${HELPER}(?:(?! is).*${FRESH}| ?${BUSY}| has been)
      |${FRESH}.*${HELPER}`,
  ],
  [
    'spawn',
    re`^(?:got |new |fresh |one ).*\b(?:agent|worker|helper)\b(?! (?:is|has))|\bmy (?:\w+ )?${WORKER} ?${BUSY}`,
  ],
  [
    'schedule',
    re`\b${ALARM}.*${WHEN}|${WHEN}.*\b${ALARM}
      |(?:i'll|i will|i shall|myself|future self)\b.*\b(?:you|check|look)\b.*${WHEN}`,
  ],
  [
    'write',
    re`${I_DID}.*${PATH}|${FRESH}.*\b(?:in|into|to|at) ${PATH}|${PATH}.*${FRESH}(?! \w+s\b)
      |\b(?:is|are|'s|been) (?:\w+ly |all )?\w+(?:ed|en) (?:\w+ )?(?:in|into|to) ${PATH}
      |\bnew (?:row|line|entry) .*${PATH}`,
  ],
  [
    'message',
    re`${I_DID}.*\b${AGENT}|${AGENT}(?:'s| has| is)? (?:now )?(?:knows|aware|been \w+|in the (?:loop|picture)
      |up to speed)`,
  ],
  [
    'halt',
    re`${I_DID}.*(?:${JOB}|\b(?:job|worker)\b)
      |(?:${JOB}|\b(?:${TASK}|${WORKER})\b).*\b(?:no more|no longer|gone|dead|history|over now|off now)\b`,
  ],
];

/** The last resort, for a clause whose verb was not understood: guesses a claim from the things that it names together. */
export function guess(clause: string): Claim[] {
  const deed =
    clause.length > LONGEST || HEDGE.test(clause) ? undefined : CUES.find(([, cue]) => cue.test(clause))?.[0];
  // A state is the tense that the record bears out most readily.
  return deed
    ? [{ deed, tense: 'state', clause, count: count(deed, clause), dated: dateOf(clause), isGuess: true }]
    : [];
}
