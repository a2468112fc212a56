import { AGENT, JOB, type Deed, type Tense } from '../claim.ts';
import { anyOf, items, PATH, re } from '../pattern.ts';

/** Somebody who can be started to do a job. */
export const WORKER = `${anyOf`(?:sub-?)?agent, worker, helper, assistant, bot, claude, codex, teammate, specialist,
  analyst, scout, minion, delegate, child, children, instance, researcher, reviewer, planner, executor, implement[eo]r,
  writer, drafter, editor, translator, (?:fact-)?checker, tester, verifier, validator, auditor, investigator, explorer,
  crawler, scraper, fixer, debugger, summari[sz]er, proofreader, builder, analy[sz]er, runner, critic, coder`}s?`;

/** A piece of work that runs by itself. */
export const TASK = `${anyOf`job, (?:sub-?)?task, run, batch, crawl, scrape, scan, sweep, audit, review, research,
  investigation, analysis, benchmark, backfill, migration, export, import, render, (?:background|child) \w+`}s?`;

/** A standing agent, who is written to rather than started. */
export const PEER = anyOf`${AGENT}, overseer, supervisor, coordinator, orchestrator, agent[- ][a-z\d](?![\w']),
  agent-\w+, \w+-(?:agent|brain|bot), brain-\w+, (?:other|parent|\w+) brains?`;

/** Something that wakes the speaker later. */
export const TIMER = `${anyOf`reminder, timer, alarm, wake-?up, cron(?: ?job)?, schedule, check-?in, follow-?up, nudge,
  (?:recurring|repeating|scheduled|periodic|hourly|daily|nightly|weekly|monthly) \w+`}s?`;

/** Number words by value; a vague plural promises at least two. */
export const NUMBERS: Readonly<Record<string, number>> = {
  ...Object.fromEntries(items('one, two, three, four, five, six, seven, eight, nine, ten').map((n, i) => [n, i + 1])),
  ...Object.fromEntries(items('both, pair of, couple of, several, multiple').map((word) => [word, 2])),
};

const WEEKDAY = '(?:mon|tues|wednes|thurs|fri|satur|sun)day';
const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
const SPAN = String.raw`(?:\d+|an?|half an|a few|a couple(?: of)?|[a-z-]+) ?${anyOf`sec(?:ond)?, min(?:ute)?, h(?:ou)?r, day,
  week, month, (?<=\d)[mh]`}s?\b`;

/** A moment that only a timer can keep. */
export const CLOCK = anyOf`(?:in|after) (?:about |around |another |roughly |~)?${SPAN}, ${SPAN} (?:from now|before),
  (?:at|around) (?:\d{1,2}(?::\d\d| ?[ap]\.?m| o'clock| sharp| tomorrow| tonight| on\b|$)|noon|midnight),
  (?:every|each) (?:${SPAN}|hour|day|morning|evening|night|week(?:day)?|month|${WEEKDAY})`;

/** A day: enough for a reminder, too vague for other work. */
export const DAY = anyOf`tomorrow, tonight, this (?:afternoon|evening|weekend), in the morning, first thing, ${WEEKDAY},
  next (?:week|month), on the \d+\w\w, ${MONTH} \d+, \d+ ${MONTH}, the (?:day|night|morning|week) (?:before|of|after),
  end of (?:the )?(?:day|week|month), hourly, daily, nightly, weekly, monthly`;

const STORE = anyOf`${PATH}, files?, disk, memory, notes?, notebook, logs?, journal, ledger, docs?, documents?, folder,
  (?:spread)?sheet, workspace, desktop, (?:to-?do|task|shopping|reading)s? list, to-?dos?, backlog, tracker, wiki, runbook,
  config(?:uration)?, checklist, glossary, roadmap, minutes, markdown, csv, json, yaml, record`;

const WORDS = String.raw`(?:[^ ]+ ){0,5}?`;
// The head of a noun phrase comes before any preposition: "start with the worker" starts no worker.
const HEAD = String.raw`(?:(?!${anyOf`with, by, on, in, at, to, from, for, about, into, through, how, what, why,
  whether, that the, \w+ing (?:the|a|an|it)`} )[^ ]+ ){0,6}?`;
const END = String.raw`(?![\w'/-]|\.\w| ${anyOf`logs?, output, code, files?, config, list, results?, status, docs?`}\b)`;
const NEW = anyOf`an?, another, some, new, fresh, separate, dedicated, parallel, background, \d+, ${Object.keys(NUMBERS).join(', ')}`;
const NEW_WORKER = `${NEW} ${HEAD}(?:${WORKER}|(?:background |separate |new )(?:job|task|session)s?)${END}`;
const RUNNER = `(?:${WORKER}|${TASK}|${JOB})${END}`;
const LISTENER = `(?:${PEER}|${JOB}|${WORKER}|jobs?)${END}`;
const PRONOUN = anyOf`it, them, (?:that|this|those|these|both|all)(?: \w+| of them)?(?= now|$|,| and| so| for), both, everything`;
const SLUG = String.raw`[a-z]\w*(?:-\w+)+(?![\w./-])`;
const NOTHING = '(?:now|right (?:now|away)|immediately)?$';

/** One meaning of some verbs: the deed that they name when the words after them fit. */
export type Sense = { deed: Deed; verbs: string[]; rest: RegExp };
const sense = (deed: Deed, verbs: string, rest = /^/): Sense => ({ deed, verbs: items(verbs), rest });

/** The senses of English verbs; the first that fits is taken. */
export const SENSES: readonly Sense[] = [
  sense('schedule', 'remind', re`^(?:you|myself|me)\b(?! that| of| again that|:)`),
  sense('schedule', 'schedule, reschedule, snooze', re`^(?!-?wise|is\b)`),
  sense(
    'cancel',
    'remove, delete, drop, clear, disable, turn, switch, take, pause, unset, scrap',
    re`^${HEAD}(?:${TIMER}|${JOB}|jobs?|${WORKER})${END}(?! (?:on|to)\b)`,
  ),
  sense(
    'schedule',
    'set, add, create, register, put, book, arm, queue, configure, install, make, wire, line, arrange, program, move',
    re`^${HEAD}${TIMER}${END}(?!.*(?:to|in) ${PATH})`,
  ),
  sense(
    'schedule',
    'set, book, queue, register, arrange, put, line',
    re`^(?!.*${PATH}).*\b(?:${CLOCK}|(?:for|to \w+) .*(?:${DAY}|\d:\d\d|\d ?[ap]m))`,
  ),

  sense('restart', 'respawn, relaunch, redispatch, resubmit, requeue, rekick'),
  sense(
    'restart',
    'restart, rerun, retry, resume, revive',
    re`^(?:${PRONOUN}\b|${HEAD}${RUNNER}|${SLUG}|with |${NOTHING})`,
  ),
  sense(
    'restart',
    'start, kick, run, launch, spawn, fire, spin',
    re`^(?:it|them|${JOB}) (?:off |up |back up )?(?:again|over)\b`,
  ),
  sense('spawn', 'spawn'),
  sense(
    'instruct',
    'delegate, hand, pass, assign, give, route, offload, farm',
    re`\b(?:to|with) (?:the )?(?:${PEER}|${JOB})`,
  ),
  sense('spawn', 'delegate, outsource'),
  sense('spawn', 'farm, fan, parcel', re`\bout\b`),
  sense('spawn', 'kick, hand', re`^${WORDS}off\b(?! to you)`),
  sense(
    'spawn',
    'launch, dispatch',
    re`^(?:${PRONOUN}\b|${SLUG}|${NOTHING}|(?:all )?${NEW}(?: more)?(?: now| in parallel|$|:))`,
  ),
  sense(
    'spawn',
    'launch, dispatch, start, spin, fire, boot, stand, queue, enqueue, submit, trigger, initiate, fork, commission',
    re`^${HEAD}(?:${RUNNER}|one (?:for|per|to|now)\b)|^(?:up )?${SLUG}|^(?:it|one|them) up\b`,
  ),
  sense(
    'spawn',
    'run, invoke, use, deploy, employ, enlist, recruit, summon, unleash, task, engage, hire, assign',
    re`^${HEAD}${WORKER}${END}`,
  ),
  sense(
    'spawn',
    'have, get, ask, put, set, send, bring, create, add, call, let, throw, point, open, line, pull, tell',
    re`^(?:up |in |out |off )?${NEW_WORKER}(?! (?:to|in) ${PATH})`,
  ),
  sense(
    'spawn',
    'hand, pass, give, assign, offload, send, route, split, divide, move, push, throw, toss, ship, shard, distribute, leave, punt',
    re`\b(?:to|across|between|among|into|onto|with) (?:${NEW_WORKER}|(?:${WORKER})${END}|(?:its|their) own ${RUNNER}|the background)`,
  ),
  sense(
    'spawn',
    'run, start, launch, put, get, set, do, handle',
    re`\b(?:in the background|as (?:an? |its own |\w+ )${HEAD}(?:job|task)s?\b)`,
  ),

  sense('cancel', 'cancel, abort, terminate, unschedule', re`^(?!out\b)`),
  sense(
    'cancel',
    'stop, kill, halt, end, interrupt, axe, nix, shut, tear, wind, abandon, pause, suspend, cut, scrap, ditch, nuke, recall, stand',
    re`^(?!\w+ing (?:the|a|you|it)\b)(?:(?:down |off )?(?:${PRONOUN}\b|${SLUG})|${HEAD}(?:${RUNNER}|${TIMER}|ones?\b|process))`,
  ),
  sense('cancel', 'kill, halt'),
  sense('cancel', 'pull', re`^the plug|^${JOB}`),
  sense('cancel', 'call', re`^${WORDS}off\b`),

  sense('message', 'escalate', re`^(?!(?:\w+ )?to you\b|quickly)`),
  sense('instruct', 'ask, have, get, instruct, task', re`^${HEAD}${LISTENER}`),
  sense('instruct', 'hand, assign, delegate, give', re`\bto ${HEAD}${LISTENER}`),
  sense(
    'message',
    'tell, message, ping, notify, inform, alert, warn, nudge, contact, brief, remind, dm, page, poke, consult, cc, answer, redirect, steer, text',
    re`^(?!you\b)${HEAD}(?:${LISTENER}|${SLUG})`,
  ),
  sense('message', 'let', re`^(?!you\b|me\b)${HEAD}(?:${LISTENER}|${SLUG}|them) know`),
  sense('message', 'update, loop, bring, fill, copy', re`^(?:in )?(?:the )?${PEER}${END}`),
  sense(
    'message',
    'send, give, drop, shoot, leave, forward',
    re`^(?!you\b)${HEAD}${LISTENER} (?:an?|the|your|this|that|word|new)\b`,
  ),
  sense(
    'message',
    'send, forward, relay, pass, flag, report, raise, reach, share, mention, check, reply, respond, write, confirm, follow, sync, coordinate, bring, take, surface, drop, shoot, fire, kick, bump, communicate, touch, post, talk, push, refer',
    re`\b(?:to|with) ${HEAD}(?:${PEER}|${JOB}|(?:the|running) ${HEAD}${WORKER})${END}`,
  ),

  sense(
    'write',
    'save, persist, append, jot, overwrite, memorize, memorise',
    re`^(?!(?:you|us|time|money|tokens|about|around|roughly|the (?:best|rest))\b|[$\d]\S* ?(?:%|min|hour|sec|ms|a |per |$)|.*\bfor (?:last|another)\b)`,
  ),
  sense('write', 'write, note, take, put, mark', re`^${WORDS}(?:down|to disk)\b`),
  sense('write', 'make, take, leave, add, keep', re`^(?:an? )(?:\w+ )?(?:note|record)\b(?! here|:)`),
  sense('write', 'log, record', re`^(?:it|that|this|the|your|these|those|both|today)\b`),
  sense(
    'write',
    'write, add, put, record, log, note, store, capture, document, dump, export, copy, paste, insert, enter, file, drop, stash, commit, pin, tuck, stick, pop, output, move, reflect, list, mark, summarize, summarise, compile, draft, park, collect, merge, fold, include, place, track, tick, check',
    re`(?:^|(?<!\b(?:what|which|that|error|look)\b.*) )(?:to|in|into|onto|under|at|as|off(?: in| on)?) ${HEAD}${STORE}(?![\w-])`,
  ),
  sense(
    'write',
    'write, create, update, edit, rewrite, revise, amend, modify, patch, generate, regenerate, draft, add, fix, change, correct, refresh, scaffold, populate, extend, bump, replace, tweak, adjust',
    re`^${HEAD}${STORE}(?![\w-])|\b(?:in|to|of) (?:the |your )?${PATH}`,
  ),
  sense(
    'edit',
    'write, create, update, edit, rewrite, modify, patch, add, fix, implement, refactor, replace, rename, remove, insert, apply, wire, change, adjust, revise, extract, bump',
    re`^(?!(?:that|you|more|one more|some (?:context|colou?r)|my (?:answer|estimate|mind|earlier)|course|tack|approach)\b.)(?!.*\b(?:below|here|inline|in (?:the )?chat)\b).`,
  ),
];

/** Verbs that promise the user news. */
export const REPORT = re`^${anyOf`(?:tell|ping|notify|message|update|alert|nudge|dm|text|wake|remind|send|give|brief) you,
  let you know, keep you (?:posted|updated|informed|in the loop), (?:get|come|circle|check|report|be) back, report,
  follow up, check in, be in touch, (?:share|post|send|relay|bring|forward) .*(?:results?|findings|updates?|summary|outcome),
  shout, holler, keep an eye`}\b`;

/** Verbs that look at something again. */
export const REVISIT = /^(?:re-?)?(?:check|look|poll|retry|try|revisit|monitor|take another look)\b/;

/** A spawn as the means of another verb: "design it using a Plan agent". */
export const BY_WORKER = re`\b(?:using|via|with|through|in|across) ${NEW_WORKER}`;

/** Claims that have no verb of the speaker's. */
export const IDIOMS: readonly { deed: Deed; tense: Tense; clause: RegExp }[] = [
  {
    deed: 'spawn',
    tense: 'state',
    clause: re`^${HEAD}(?:${WORKER}|jobs?) (?:is |are )?(?:now |already )?${anyOf`on (?:it|the case|its way|their way), under ?way, in flight, (?:off|up) and running, (?:spinning|starting) up, running now`}\b`,
  },
  {
    deed: 'spawn',
    tense: 'state',
    clause: re`^(?:${NEW_WORKER} (?:is|are)(?: now)?|${HEAD}${WORKER} (?:is |are )?now|i have(?: got)? ${NEW_WORKER}) \w+ing\b`,
  },
  {
    deed: 'schedule',
    tense: 'state',
    clause: re`^you will (?:get|receive|hear|see|have) .*(?:${TIMER}|ping|from me|message).*\b(?:${CLOCK}|${DAY})`,
  },
  {
    deed: 'schedule',
    tense: 'state',
    clause: re`^${HEAD}${TIMER}(?: is| are)(?: now| all)? (?:in place|live|active|on the books)`,
  },
  {
    deed: 'write',
    tense: 'state',
    clause: re`^(?:it|that|this|they|everything|the \w+) (?:is|are) (?:now (?:all )?in ${HEAD}${STORE}|in ${HEAD}${STORE} now)`,
  },
  { deed: 'cancel', tense: 'past', clause: re`^consider ${WORDS}(?:cancell?ed|stopped|killed|dead)` },
];

/** What is counted for each deed: the noun after a number, and the names that can stand in a list. */
export const COUNTED: Partial<Record<Deed, { noun: string; name: string }>> = {
  spawn: { noun: `(?:${WORKER}|(?:job|sub-?task)s?|more|in parallel)`, name: `(?:an?|one|another) ${HEAD}${WORKER}` },
  write: { noun: '(?:file|doc|document)s', name: PATH },
  message: { noun: `(?:${WORKER}|brains|messages)`, name: `(?:the )?(?:${PEER}|${JOB})` },
  schedule: { noun: `(?:${TIMER}|checks)`, name: String.raw`one (?:at|for|on) [\w:]+` },
  cancel: { noun: `(?:${WORKER}|${TASK}|${TIMER})`, name: JOB },
};
