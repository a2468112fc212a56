import { JOB } from '../claim.ts';
import { anyOf, PATH, re } from '../pattern.ts';
import { sense, type Sense } from '../sense.ts';
import {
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
  TO_LISTENER,
  WHEN,
  WORDS,
  WORKER,
} from './nouns.ts';

const RUNNER = `(?:${WORKER}|${TASK}|${JOB})${END}`;
const LISTENER = `(?:${PEER}|${JOB}|${WORKER}|jobs?)${END}`;
const PRONOUN = String.raw`${anyOf`it, them, 'em,
  (?:that|this|those|these|both|all)(?: \w+| of them)?(?= now|$|,| and| so| for), both, everything`}\b`;
const NOTHING = '(?:now|right (?:now|away)|immediately)?$';
const AGAIN = String.raw`\b${anyOf`again, afresh, anew, once more, from scratch, back (?:up|on|into|to life),
  (?:another|a second|a fresh|one more) (?:go|try|attempt|shot|run|crack|spin),
  (?:second|third|new|fresh) (?:attempt|try|run)`}\b`;

const STOP = `stop, kill, halt, end, interrupt, axe, nix, shut, tear, wind, abandon, pause, suspend, cut, scrap, ditch,
  nuke, recall, discontinue, dismiss, retire, shelve, bin, can, yank, withdraw, scrub, zap, relieve, cease, drop, pull`;

// In each table the words are those that follow the verb.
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
    re`^(?:a stop|an end|the kibosh|the brakes|a halt|time on|it quits)\b
      |\b(?:out of its misery|home|packing|go|on the head|off the (?:job|case)|to (?:bed|rest|sleep))$`,
  ),
  sense('cancel', 'pull', /^the plug/),
  sense('cancel', 'call', re`^${WORDS}off\b`),
  // With any other object these are cancels only if a job of that name is running.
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
  sense('retry', 'restart, rerun, retry, resume, revive, reboot, resurrect, redo, retrigger'),
  sense('retry', 'bounce', re`^(?:it|${HEAD}${RUNNER})(?! (?:over )?to)`),
  sense(
    'retry',
    'start, kick, run, launch, fire, spin, set, give, send, put, get, bring, stand, try, queue, take, have',
    re`${AGAIN}`,
  ),
  sense('spawn', 'spawn'),
  // Work given to somebody who exists needs no new job.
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
  sense(
    'spawn',
    'put, set, send, sic',
    /^(?:an?|another) (?:[^ ]+ ){1,3}(?:on it|on them|on 'em|on the (?:case|job)|to work|loose)\b/,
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
    re`^(?!the (?:review|analysis|investigation|research) (?:by|with))${HEAD}(?:${RUNNER}|one (?:for|per|to|on|now)\b)
      |^(?:up )?${SLUG}|^(?:it|one|them) up\b|^${NUMBER} more`,
  ),
  sense(
    'spawn',
    'run, invoke, use, deploy, employ, enlist, recruit, summon, unleash, engage, hire, assign',
    re`^${HEAD}${WORKER}${END}`,
  ),
  sense(
    'spawn',
    `have, get, ask, tell, put, set, send, let, task, instruct, brief, create, add, call, give, drop, pull, open,
      stand, bring, point`,
    re`^(?:up |in |out |off )?${NEW_WORKER}(?! (?:to|in) ${PATH})`,
  ),
  sense(
    'spawn',
    `hand, pass, give, assign, offload, send, route, split, divide, move, push, throw, toss, ship, shard, distribute,
      leave, entrust`,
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
    `tell, message, ping, notify, inform, alert, warn, nudge, contact, brief, remind, dm, page, poke, consult, cc,
      redirect, steer, advise, apprise`,
    re`^(?!you\b)(?:to )?${HEAD}(?:${LISTENER}|${SLUG})`,
  ),
  sense('message', 'tell, message, ping, notify, inform, warn, nudge, ask', /^(?:it|them)\b/),
  sense('message', 'send, get, pass', /^word\b(?! to you)/),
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
    `send, speak, give, forward, relay, pass, flag, report, raise, reach, share, check, reply, respond, write, confirm,
      follow, sync, coordinate, bring, take, drop, fire, kick, bump, put, have, leave`,
    re`${TO_LISTENER}`,
  ),
];

const WRITE = [
  sense(
    'write',
    'save, persist, append, jot, overwrite, memorize, memorise',
    re`^(?!(?:you|us|time|money|tokens|about|around|roughly|the (?:best|rest))\b|[$£€]
      |\d\S* ?(?:%|min|hour|sec|ms|a |per |$)|.*\bfor (?:last|another)\b)`,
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
    `write, add, put, record, log, note, store, capture, document, dump, export, copy, paste, insert, enter, file,
      drop, stash, commit, pin, tuck, stick, pop, output, move, reflect, list, mark, summarize, summarise, compile,
      draft, park, collect, merge, fold, include, place, tick, type`,
    re`(?:^| )(?:to|in|into|inside|onto|under|at|as|off(?: in| on)?) ${HEAD}${STORE}`,
  ),
  sense(
    'write',
    `write, create, update, edit, rewrite, revise, amend, modify, patch, generate, regenerate, draft, add, fix, change,
      correct, refresh, scaffold, populate, extend, bump, replace, tweak, adjust, make, produce`,
    re`^(?!sure)${HEAD}${STORE}|\b(?:in|to|of|at) (?:the |your )?${PATH}|\bone file\b`,
  ),
  // Any other change, unless it is made in the chat or to the speaker's own words.
  sense(
    'edit',
    `write, create, update, edit, rewrite, modify, patch, add, fix, implement, refactor, replace, rename, remove,
      insert, apply, wire, change, adjust, revise, extract, bump`,
    re`^(?!(?:the|an?) (?:pr|pull request|commit|branch|issue|tag)\b
      |(?:that|you|more|one more|some (?:context|colou?r)|my (?:answer|estimate|mind|earlier)|course|tack
      |approach)\b.)(?!.*\b(?:below|here|inline|in (?:the )?chat)\b).`,
  ),
];

/** The senses of English verbs; the first that fits is taken. */
export const SENSES: readonly Sense[] = [...SCHEDULE, ...SPAWN, ...CANCEL, ...MESSAGE, ...WRITE];

/** Promises of news to the user. */
export const REPORT = re`^${anyOf`(?:tell|ping|notify|message|update|alert|nudge|dm|text|wake|remind|send|give|brief|buzz|poke|bug|prod|pester|call|ask) you,
  let you know, keep you (?:posted|updated|informed|in the loop), \w+ back, report, revert, return, follow up, chase,
  check in, be in touch, (?:share|post|send|relay|bring|forward) .*(?:results?|findings|updates?|summary|outcome),
  shout, holler`}\b`;

/** Promises to look at something again. */
export const REVISIT = /^(?:re-?)?(?:check|look|poll|retry|try|revisit|monitor|take another look)\b/;
