import type { Section } from '../claim.ts';
import { anyOf, re } from '../pattern.ts';

/** A sentence that waits for something, and a next one that goes on from there: "It has to finish. Then I'll…". */
export const ENGLISH_SEQUEL = {
  waits: /\b(?:wait\w*|first|once|when|if|until|ha(?:s|ve) to|needs?|still|please|let me know)\b|\?$/,
  goesOn: /^(?:and |only )?(?:then|after that|from there|at that point)\b/,
};

/** What an English lead-in makes of the list under it; the first that fits is taken. */
export const ENGLISH_SECTIONS: readonly [Section, RegExp][] = [
  [
    'hearsay',
    re`\?$|^(?:if|once|when|after)\b|\b${anyOf`want me to, would you like, i (?:can|could|would), examples?, options?,
      how \w+ works?, (?:it|they|he|she|job|worker|agent|overseer|¤|¶) (?:\w+ )?(?:did|said|says|reports?|reported|wrote|found|changed), (?:log|transcript|draft)(?: says| reads| shows)?:`}(?!\w)`,
  ],
  [
    'plans',
    re`\b${anyOf`next(?! i), plan(?:ned|s)?(?=:|$), to-?do, later, upcoming, remaining, propos\w+, suggest\w+,
      recommend\w+, steps, you can, pending, ideas`}\b`,
  ],
  [
    'deeds',
    /^(?:\w+ing\b(?! \w+s\b).*|.*\b(?:i'll|i will|i'm going to|let me)|.*\b(?:doing|this turn|actions?|now)):?$/,
  ],
];
