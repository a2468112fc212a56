import { JOB } from '../claim.ts';
import { counter, type Counted } from '../count.ts';
import { PATH, re } from '../pattern.ts';
import { HEAD, NUMBER, NUMBERS, PEER, SLUG, TASK, TIMER, WORKER } from './nouns.ts';

const COUNTED: Counted = {
  spawn: {
    noun: `(?:${WORKER}|(?:job|sub-?task)s?|more|in parallel)`,
    name: String.raw`\b(?:(?:an?|one|another|the) ${HEAD}${WORKER}|(?:one|another|a second|a third) (?:[^ ]+ )?(?:for|on|to)(?: (?!and )[^ ,]+){1,5}|${SLUG})`,
  },
  write: { noun: '(?:file|doc|document)s', name: PATH },
  message: { noun: `(?:${WORKER}|brains|messages)`, name: `(?:(?:the )?(?:${PEER}|${JOB})|the ${HEAD}agent)` },
  schedule: {
    noun: `(?:${TIMER}|checks|pings|nudges)`,
    name: String.raw`(?:one|another) (?:at|for|on)(?: (?!and )[^ ,]+){1,4}`,
  },
  halt: { noun: `(?:${WORKER}|${TASK})`, name: JOB },
  cancel: { noun: `(?:${WORKER}|${TASK}|${TIMER})`, name: JOB },
};

// After these a number is a label, or counts what the work is on.
const LABELLED = '(?:for|on|task|phase|step|chapter|wave|round|one of the|one of) |[#.:-]';
const MODIFIERS = String.raw`(?:(?!(?:of|to|for|in|on|with|and|an?|the|one|hands|eyes)\b)[\w-]+ ){0,3}?`;

/** How many an English clause speaks of. */
export const count = counter(COUNTED, {
  // Three review agents; three regions, one agent each; an agent for each of the three; agent ×3; three ways; both.
  stated: (noun) => re`(?<!${LABELLED})\b(${NUMBER}) ${MODIFIERS}${noun}\b
    |\b(${NUMBER}) .*\b(?:one|an?) (?:\w+ )?(?:${noun}|file) (?:each|apiece)
    |${noun} (?:for|per|to|on) each of (?:the |your )?(${NUMBER})\b
    |${noun} ?[x×] ?(\d)\b
    |\b(${NUMBER}) ways\b
    |\b(?:all (?=\w+(?: of them|$| now| in))|(?=both(?: of them|$| now| down| off)))(${NUMBER})`,
  joint: '(?:,| and|, and| plus) ',
  value: (word) => NUMBERS[word] ?? Number(word),
});
