import { JOB } from '../claim.ts';
import { counter, type Counted } from '../count.ts';
import { items, PATH, re, SLUG } from '../pattern.ts';
import { NOUNS, NUMBERS, PEER, WORKER } from './words.ts';

const NUMBER = String.raw`(?:\d{1,2}|${Object.keys(NUMBERS).join('|')})`;
const TIMER = `(?:${items(NOUNS.TIMER).join('|')})s?`;
// The words of a noun phrase before its head.
const HEAD = String.raw`(?:(?!(?:with|by|on|in|at|to|from|for|about|and) )[^ ,]+ ){0,4}?`;

const COUNTED: Counted = {
  spawn: {
    noun: `(?:${WORKER}|(?:job|sub-?task)s?|more|in parallel)`,
    name: String.raw`\b(?:(?:an?|one|another|the) ${HEAD}${WORKER}|(?:one|another|a second|a third) (?:[^ ]+ )?(?:for|on|to)(?: (?!and )[^ ,]+){1,5}|${SLUG})`,
  },
  write_files: { noun: '(?:file|doc|document)s', name: PATH },
  message: { noun: `(?:${WORKER}|brains|messages)`, name: `(?:(?:the )?(?:${PEER}|${JOB})|the ${HEAD}agent)` },
  schedule: {
    noun: `(?:${TIMER}|checks|pings|nudges)`,
    name: String.raw`(?:one|another) (?:at|for|on)(?: (?!and )[^ ,]+){1,4}`,
  },
  cancel: { noun: `(?:${WORKER}|(?:job|task|run|crawl|scan)s|searches|${TIMER})`, name: JOB },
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
    |\b(?:all (?=\w+(?: of them|$| now| in| have| are))|(?=both(?: of them|$| now| down| off| have| are)))(${NUMBER})`,
  joint: '(?:,| and|, and| plus) ',
  value: (word) => NUMBERS[word] ?? Number(word),
});
