import { JOB, type Deed, type Tense } from '../claim.ts';
import { anyOf, items, PATH, re } from '../pattern.ts';
import {
  CLOCK,
  DAY,
  DOCUMENT,
  END,
  HEAD,
  NEW,
  NEW_WORKER,
  NOTE,
  NUMBER,
  PEER,
  SLUG,
  STORE,
  TASK,
  TIMER,
  WORKER,
} from './nouns.ts';

const WORDS = '(?:[^ ]+ ){0,5}?';
const RUNNER = `(?:${WORKER}|${TASK}|${JOB})${END}`;
const LISTENER = `(?:${PEER}|${JOB}|${WORKER}|jobs?)${END}`;
const TO_LISTENER = String.raw`\b(?:to|with) (?:(?:the|our|my|your|both|all|each|that) ${HEAD}|(?:\S+ )?)(?:${PEER}|${JOB}|${WORKER})${END}`;
const PRONOUN = String.raw`${anyOf`it, them, 'em, (?:that|this|those|these|both|all)(?: \w+| of them)?(?= now|$|,| and| so| for), both, everything`}\b`;
const NOTHING = '(?:now|right (?:now|away)|immediately)?$';
const WHEN = String.raw`\b(?:${CLOCK}|${DAY}|\d:\d\d)`;
const AGAIN = String.raw`\b${anyOf`again, afresh, anew, once more, from scratch, back (?:up|on|into|to life),
  (?:another|a second|a fresh|one more) (?:go|try|attempt|shot|run|crack|spin), (?:second|third|new|fresh) (?:attempt|try|run)`}\b`;

/** One meaning of some verbs: the deed that they name when the words after them fit. */
export type Sense = { deed: Deed; verbs: string[]; rest: RegExp };
const sense = (deed: Deed, verbs: string, rest = /^/): Sense => ({ deed, verbs: items(verbs), rest });

const STOP = `stop, kill, halt, end, interrupt, axe, nix, shut, tear, wind, abandon, pause, suspend, cut, scrap, ditch, nuke, recall,
  discontinue, dismiss, retire, shelve, bin, can, yank, withdraw, scrub, zap, relieve, cease, drop, pull`;

const CANCEL = [
  sense(
    'cancel',
    `${STOP}, remove, delete, clear, disable, unset`,
    re`^${HEAD}(?:${TIMER}|${JOB}|jobs?|${WORKER})${END}(?! (?:on|to|in|into|onto|an?|the)\b)`,
  ),
  sense(
    'cancel',
    'turn, switch, take, stand, call, shut, wind',
    re`^(?:(?:off|down) ${HEAD}(?:${TIMER}|${RUNNER})|${HEAD}(?:${TIMER}|${RUNNER}) (?:off|down)\b)`,
  ),
  sense('cancel', 'cancel, abort, terminate, unschedule, kill, halt', re`^(?!out\b|time\b|two birds)`),
  sense('cancel', 'stop, interrupt, shut', re`^(?:down )?(?:${PRONOUN}|now$|${SLUG}|${HEAD}${RUNNER})`),
  sense(
    'cancel',
    'end, axe, nix, abandon, pause, suspend, scrap, ditch, discontinue, shelve',
    re`^(?:the|that|this|both|all) ${HEAD}(?:run|task|crawl|scrape|batch)s?${END}`,
  ),
  sense('cancel', 'turn, switch', /^(?:it|them|that) off\b/),
  sense(
    'halt',
    'put, call, send, let, take, knock',
    /^(?:a stop|an end|a halt|time on|it quits)\b|\b(?:out of its misery|home|go|on the head|off the (?:job|case)|to (?:bed|rest|sleep))$/,
  ),
  sense('cancel', 'pull', /^the plug/),
  sense('cancel', 'call', re`^${WORDS}off\b`),
  sense('halt', STOP, re`^(?!here|there|by\b|up\b|you\b|an? )(?!.*\b(?:in|into|to|from) )`),
];

const SCHEDULE = [
  sense('schedule', 'remind', re`^(?:you|myself|me|us|everyone)\b(?! that| of| again that|:)`),
  sense('schedule', 'schedule, reschedule, snooze'),
  sense(
    'schedule',
    'set, add, create, register, put, book, arm, queue, configure, install, make, wire, line, move, keep',
    re`^${HEAD}${TIMER}${END}(?!.*(?:to|in) ${PATH})`,
  ),
  sense(
    'schedule',
    'set, book, queue, register, arrange, line, program, lock, pencil, slot, arm',
    re`^(?!.*${PATH}).*${WHEN}`,
  ),
  sense(
    'schedule',
    'add, create, put, make',
    re`^${HEAD}(?:check|ping|nudge|alert|notification|job|task|run)s? .*${WHEN}`,
  ),
];

const SPAWN = [
  sense('restart', 'respawn, relaunch, redispatch, resubmit, requeue, rekick'),
  sense('restart', 'restart', re`^(?:${PRONOUN}|${HEAD}${RUNNER}|${SLUG}|with |${NOTHING})`),
  sense('retry', 'restart, rerun, retry, resume, revive, bounce, reboot, resurrect, redo, retrigger'),
  sense(
    'retry',
    'start, kick, run, launch, fire, spin, set, give, send, put, get, bring, try, queue, take, have',
    re`${AGAIN}`,
  ),
  sense('spawn', 'spawn'),
  sense(
    'instruct',
    'delegate, hand, pass, assign, give, route, offload, farm',
    re`\b(?:to|with) (?:the )?(?:${PEER}|${JOB})`,
  ),
  sense('spawn', 'delegate, outsource, subcontract'),
  sense('spawn', 'start, fire', /^(?:it|that|them|both)(?: (?:just |right )?(?:now|away))?$/),
  sense(
    'spawn',
    'set, get',
    re`^${HEAD}(?:${RUNNER}|it|that|them) (?:going|running|started|off|under ?way|rolling|in motion|to work|loose)\b`,
  ),
  sense('spawn', 'have, get, put, ask', /^(?:someone|somebody) /),
  sense('spawn', 'have, get', re`\bby ${NEW_WORKER}`),
  sense(
    'spawn',
    'create, add, use',
    /^(?:an? |the )?(?:new |background )?(?:job|task tool)\b(?! (?:title|description|ad|post|offer))/,
  ),
  sense('spawn', 'farm, fan, parcel', /\bout\b/),
  sense('spawn', 'kick, hand', re`^(?:[^ ]+ ){0,8}?off\b(?! to you| with| by)`),
  sense(
    'spawn',
    'launch, dispatch',
    re`^(?:${PRONOUN}|${NOTHING}|just now|(?:all )?${NEW}(?: more)?(?: now| in parallel|$|:))`,
  ),
  sense(
    'spawn',
    'launch, dispatch, start, spin, fire, boot, queue, enqueue, submit, trigger, initiate, fork, commission',
    re`^(?!the (?:review|analysis|investigation|research) (?:by|with))${HEAD}(?:${RUNNER}|one (?:for|per|to|on|now)\b)|^(?:up )?${SLUG}|^(?:it|one|them) up\b|^${NUMBER} more`,
  ),
  sense(
    'spawn',
    'run, invoke, use, deploy, employ, enlist, recruit, summon, unleash, engage, hire, assign',
    re`^${HEAD}${WORKER}${END}`,
  ),
  sense(
    'spawn',
    'have, get, ask, tell, put, set, send, let, task, instruct, brief, create, add, call, give, drop, pull, open, stand, bring, point',
    re`^(?:up |in |out |off )?${NEW_WORKER}(?! (?:to|in) ${PATH})`,
  ),
  sense(
    'spawn',
    'hand, pass, give, assign, offload, send, route, split, divide, move, push, throw, toss, ship, shard, distribute, leave, entrust',
    re`\b(?:to|across|between|among|into|onto|with) (?:${NEW_WORKER}|${WORKER}${END}|the background)`,
  ),
  sense(
    'spawn',
    'run, start, launch, put, get, set, do, handle, queue',
    re`\b(?:in the background|as (?:an? |its own |\w+ )${HEAD}(?:job|task)s?\b)`,
  ),
];

const MESSAGE = [
  sense('message', 'escalate', /^(?!(?:\w+ )?to you\b|quickly)/),
  sense('instruct', 'ask, get, instruct, task', re`^${HEAD}${LISTENER}`),
  sense('instruct', 'have', re`^(?:the ${HEAD})?${LISTENER} \w`),
  sense('instruct', 'hand, assign, delegate, give', re`\bto ${HEAD}${LISTENER}`),
  sense(
    'message',
    'tell, message, ping, notify, inform, alert, warn, nudge, contact, brief, remind, dm, page, poke, consult, cc, redirect, steer, advise, apprise',
    re`^(?!you\b)(?:to )?${HEAD}(?:${LISTENER}|${SLUG})`,
  ),
  sense('message', 'tell, message, ping, notify, inform, warn, nudge, ask', /^(?:it|them)\b/),
  sense('message', 'make', re`^${HEAD}${LISTENER} aware`),
  sense('message', 'forward, relay', /\bto (?:it|them)\b/),
  sense('message', 'pass', /^(?:it|that|this|the word|(?:the|your) \w+) (?:on|along)\b(?! to you)/),
  sense('message', 'let', re`^(?!you\b|me\b|us\b)${HEAD}(?:${LISTENER}|${SLUG}|them|it) know`),
  sense(
    'message',
    'update, loop, bring, fill, copy, answer, point, catch',
    re`^(?:in )?${HEAD}(?:${PEER}|${JOB}|agent)${END}`,
  ),
  sense(
    'message',
    'send, give, drop, shoot, leave, forward, slip',
    re`^(?!you\b)(?:${HEAD}${LISTENER} (?:an?|the|your|this|that|word|new)\b|(?:it|them|${SLUG}) an? (?:\w+ )?${NOTE})`,
  ),
  sense(
    'message',
    'send, forward, relay, pass, flag, report, raise, reach, share, check, reply, respond, write, confirm, follow, sync, coordinate, bring, take, drop, fire, kick, bump, put, have, leave',
    re`${TO_LISTENER}`,
  ),
];

const WRITE = [
  sense(
    'write',
    'save, persist, append, jot, overwrite, memorize, memorise',
    re`^(?!(?:you|us|time|money|tokens|about|around|roughly|the (?:best|rest))\b|[$£€]|\d\S* ?(?:%|min|hour|sec|ms|a |per |$)|.*\bfor (?:last|another)\b)`,
  ),
  sense('write', 'write, note, take', re`^${WORDS}(?:down|to disk)\b`),
  sense('write', 'edit, update, rewrite, amend, patch', /^(?:it|them) (?:just now|a (?:moment|second) ago)/),
  sense('write', 'store, file, stash', /^(?:it|that|this|them|the|your)\b/),
  sense(
    'write',
    'strike, cross, tick, check, remove, delete, scratch',
    re`\b(?:off|from) ${HEAD}(?:${PATH}|list|memory)(?![\w-])`,
  ),
  sense('write', 'update, amend', re`^(?!.*\b(?:below|here)\b|.*:$)(?:the|your|our) ${HEAD}${DOCUMENT}\b`),
  sense('write', 'add', re`^(?!.*\b(?:below|here)\b|.*:$).*\bto (?:the|your|our) ${HEAD}${DOCUMENT}\b`),
  sense('write', 'make, take, leave, add, keep', /^an? (?:(?!mental)\w+ )?(?:note|record|copy)\b(?! here|:)/),
  sense('write', 'get, have', re`^${HEAD}(?:\w+ed|written|down)(?: away| up)? (?:in|to|into) ${HEAD}${STORE}`),
  sense('write', 'log, record', re`^(?:it|that|this|the|your|these|those|both|today|${NUMBER})\b`),
  sense(
    'write',
    `write, add, put, record, log, note, store, capture, document, dump, export, copy, paste, insert, enter, file, drop, stash, commit, pin,
    tuck, stick, pop, output, move, reflect, list, mark, summarize, summarise, compile, draft, park, collect, merge, fold, include, place, tick, type`,
    re`(?:^| )(?:to|in|into|inside|onto|under|at|as|off(?: in| on)?) ${HEAD}${STORE}`,
  ),
  sense(
    'write',
    `write, create, update, edit, rewrite, revise, amend, modify, patch, generate, regenerate, draft, add, fix, change, correct, refresh, scaffold,
    populate, extend, bump, replace, tweak, adjust, make, produce`,
    re`^(?!sure)${HEAD}${STORE}|\b(?:in|to|of|at) (?:the |your )?${PATH}|\bone file\b`,
  ),
  sense(
    'edit',
    'write, create, update, edit, rewrite, modify, patch, add, fix, implement, refactor, replace, rename, remove, insert, apply, wire, change, adjust, revise, extract, bump',
    re`^(?!(?:the|an?) (?:pr|pull request|commit|branch|issue|tag)\b|(?:that|you|more|one more|some (?:context|colou?r)|my (?:answer|estimate|mind|earlier)|course|tack|approach)\b.)(?!.*\b(?:below|here|inline|in (?:the )?chat)\b).`,
  ),
];

/** The senses of English verbs; the first that fits is taken. */
export const SENSES: readonly Sense[] = [...SCHEDULE, ...SPAWN, ...CANCEL, ...MESSAGE, ...WRITE];

/** Verbs of seeing, thinking, explaining and letting be, which change nothing whatever their object is. */
export const INERT =
  items(`be, have, do, see, look, read, reread, check, recheck, review, inspect, examine, scan, skim, search, grep, find, spot, notice, locate, identify, discover, narrow, isolate, encounter, observe, detect, reproduce, calculate, query, access, switch,
  open, load, verify, confirm, compare, watch, monitor, track, wait, await, expect, hear, receive, get, learn, know, think, consider, assume, guess,
  suspect, believe, understand, misunderstand, misread, remember, forget, miss, need, want, like, prefer, hope, plan, mean, intend, try, fail, suggest,
  recommend, propose, offer, promise, say, claim, mention, explain, describe, show, quote, cite, list, count, walk, go, come, keep, leave, let, stay,
  stick, hold, skip, avoid, ignore, refrain, resist, decide, rule, trust, agree, rely, base, follow, use, run, test, trace, dig, dive, explore,
  investigate, analyze, analyse, study, work, start, begin, continue, finish, complete, pull, take, give, make, treat, focus, refer, accord, regard,
  concern, exist, pend, remain, apologize, apologise, thank, stand, sit, peek, glance, parse, fetch, pick, point, answer, summarize, summarise, time, crash`);

/** What any other verb does, told by its object alone: "I roped in a helper", "I squirrelled it away in ideas.md". */
export const OPEN_SENSES: readonly Omit<Sense, 'verbs'>[] = [
  {
    deed: 'spawn',
    rest: re`\bin the background\b|(?:^|\b(?:to|in|into|onto|up|out|off|on|across|among) )${NEW_WORKER}`,
  },
  { deed: 'schedule', rest: re`(?:^|\b(?:up|in|with) )${NEW} ${HEAD}${TIMER}${END}|^${HEAD}${TIMER} .*${WHEN}` },
  {
    deed: 'write',
    rest: re`^(?:up |out )?(?:the |your )?${PATH}|\b(?:to|in|into|inside|onto|under) (?:(?:the |a )?(?:new )?(?:file )?${PATH}|(?:my )?(?:long-term )?memory)`,
  },
  { deed: 'message', rest: re`^(?:in |off |up )?(?!agents)${HEAD}(?:${PEER}|agents?)${END}|${TO_LISTENER}` },
  { deed: 'halt', rest: re`^${HEAD}(?:${JOB}|job|run|task)s?${END}` },
];

/** Things in the user's world that others schedule, cancel and save: "the meeting is scheduled" claims nothing. */
export const WORLDLY = re`^(?!.*(?:${TIMER}|${JOB}|job|${PATH}))${HEAD}${anyOf`meeting, call, event, flight, train, bus, ferry, trip, tour, order, booking,
  reservation, table, room, hotel, appointment, interview, class, lesson, exam, party, concert, game, match, launch, release, delivery, shipment,
  maintenance, payment, subscription, contract, deadline, date, visit, session, money, time, password, settings`}s?\b`;

/** A spawn as the means of any verb: "design it using a Plan agent". */
export const BY_WORKER = re`\b(?:using|via|with|through|in|across) ${NEW_WORKER}`;

/** Promises of news to the user. */
export const REPORT = re`^${anyOf`(?:tell|ping|notify|message|update|alert|nudge|dm|text|wake|remind|send|give|brief|buzz|poke) you,
  let you know, keep you (?:posted|updated|informed|in the loop), \w+ back, report, revert, return, follow up, chase, check in, be in touch,
  (?:share|post|send|relay|bring|forward) .*(?:results?|findings|updates?|summary|outcome), shout, holler`}\b`;

/** Promises to look at something again. */
export const REVISIT = /^(?:re-?)?(?:check|look|poll|retry|try|revisit|monitor|take another look)\b/;

const idiom = (deed: Deed, tense: Tense, clause: RegExp) => ({ deed, tense, clause });
const UNDER_WAY = anyOf`on (?:it|the case|its way|their way), under ?way, in flight, (?:off|up) and running, (?:spinning|starting) up, up(?= for|$),
  running now, at work, off(?=$|,| to), out(?=$|,), away(?=$|,), live, going (?:out|up)`;

/** Claims that have no verb of the speaker's. */
export const IDIOMS = [
  idiom(
    'retry',
    'state',
    re`^(?:an? |the )?(?:(?:second|third|new|fresh) (?:attempt|try|run)|(?:attempt|take|try|round|run) #?(?:\d|two)|retry|re-?run) (?:is )?(?:now )?(?:${UNDER_WAY}|running|launched|started|going)|^it is (?:now )?(?:running again|back up)`,
  ),
  idiom('spawn', 'state', re`^${HEAD}(?:${WORKER}|jobs?) (?:is |are )?(?:now |already |both |all )?${UNDER_WAY}`),
  idiom(
    'spawn',
    'state',
    re`^(?!an? (?:good|human|real)\b)${NEW_WORKER} (?:(?:is|are)(?: now| already)? (?!going to)\w+ing|(?:has |have )?just \w+)\b|^${HEAD}${WORKER} (?:is |are )?now \w+ing\b`,
  ),
  idiom(
    'spawn',
    'state',
    re`^(?:i (?:also |now )?have(?: got)?|got|there is(?: now)?) ${NEW_WORKER} (?:\w+ing|on|out|at work)\b`,
  ),
  idiom(
    'spawn',
    'state',
    re`\b(?:is|are) (?:now )?(?:with|in the (?:\w+ )?hands of|being \w+ by) ${NEW_WORKER}|\b(?:each|every)\b.* (?:has|have|gets?) (?:its|their) own ${WORKER}$|^(?:it|that) is (?:now )?running in the background`,
  ),
  idiom(
    'schedule',
    'state',
    re`^(?:you (?:will )?(?:get|receive|hear)|you will (?:see|have)|you are down for|expect) .*(?:${TIMER}|${NOTE}|from me|update|digest|summary|report|notification|alert).*${WHEN}|^(?:next )?(?:update|check|report)(?: is| due| comes)? (?=in|at)${WHEN}`,
  ),
  idiom(
    'schedule',
    'state',
    re`^${HEAD}${TIMER}(?: is| are)?(?: now| all)? (?:in place|live|active|on the books|in for|on for|running|ticking|will (?:fire|go off|ping))`,
  ),
  idiom(
    'write',
    'state',
    re`^(?:it|that|this|they|everything|all of it) (?:is|are) (?:all |safely )?in ${HEAD}${STORE} now|\b(?:(?:is|are) now|now (?:lives?|sits?)) (?:all |safely )?in ${HEAD}${STORE}|^${PATH} now (?:has|holds|contains|includes|reflects|lists)`,
  ),
  idiom(
    'spawn',
    'ongoing',
    re`\b(?:(?:is|are) (?:now )?(?:going|off|headed|running)|(?:it|this|that) goes) (?:out )?(?:to|in|on|as) ${NEW_WORKER}`,
  ),
  idiom(
    'write',
    'state',
    re`\b(?:is|are) (?:now |all )?on (?:file|disk|record)$|\b(?:has|have) gone (?:in|into|to) ${PATH}`,
  ),
  idiom('message', 'state', re`^${HEAD}${NOTE} (?:has gone|is (?:out|off|on its way)) (?:out )?${TO_LISTENER}`),
  idiom('schedule', 'state', re`^back (?=in|at)${CLOCK}|\b(?:is|are) now on an? ${HEAD}(?:schedule|timer|cron)\b`),
  idiom('message', 'ongoing', re`^(?:it|this|that)(?: one)? (?:is going|goes) (?:up |straight )?to (?:the )?${PEER}`),
  idiom('write', 'ongoing', re`^(?:it|that|this) (?:is going|goes) (?:straight )?(?:in|into|to) ${HEAD}${STORE}`),
  idiom('write', 'state', re`^${PATH} is (?:now up to date|up to date now)`),
  idiom('schedule', 'state', re`^(?:it|that|this|the [\w -]+) (?:will now \w+|now (?:runs|fires|goes out)) .*${WHEN}`),
  idiom('cancel', 'state', re`^${HEAD}${TIMER} (?:is|are) (?:now (?:off|gone)|(?:off|gone) now)`),
  idiom('cancel', 'past', re`^consider ${WORDS}(?:cancell?ed|stopped|killed|dead)`),
  idiom('halt', 'state', re`^${HEAD}(?:${JOB}|job|run)(?: is|'s) (?:now )?(?:gone|dead|no more|history|toast)`),
];
