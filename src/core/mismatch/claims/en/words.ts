import { AGENT, JOB } from '../claim.ts';
import { anyOf, items } from '../pattern.ts';

/** Classes of nouns, in the singular. What is learnt of one word of a class holds for the others. */
export const NOUNS = {
  AGENT: 'agent, subagent, sub-agent, worker, helper, bot, minion, claude, codex',
  ROLE: `assistant, teammate, specialist, analyst, scout, delegate, child, clone, instance, researcher, reviewer,
    planner, executor, implementer, writer, drafter, editor, translator, checker, fact-checker, tester, verifier,
    validator, auditor, investigator, explorer, crawler, scraper, fixer, debugger, summarizer, summariser, proofreader,
    builder, analyzer, runner, critic, coder, sidekick, buddy, deputy, underling, apprentice, someone, somebody,
    transcriber, watcher, gofer, understudy, colleague, hand`,
  PEER: `${AGENT}, overseer, supervisor, coordinator, orchestrator, brain`,
  JOB: `${JOB}, job, task, subtask, sub-task, run, batch, background, parallel, session`,
  WORK: `crawl, scrape, scan, sweep, audit, review, research, search, investigation, analysis, benchmark, backfill,
    migration, export, import, render, comparison, hunt, survey, translation, lookup, digging, legwork, work`,
  TIMER: `reminder, timer, alarm, wakeup, wake-up, cron, crontab, schedule, check-in, check-back, follow-up, recheck,
    re-check, recurring, repeating, nudge, ping, alert, countdown`,
  NOTE: 'heads-up, message, note, line, word, memo, dm, shout',
  STORE: `file, disk, memory, note, notebook, log, logbook, journal, diary, ledger, doc, document, folder, sheet,
    spreadsheet, workspace, desktop, todo, to-do, backlog, tracker, wiki, runbook, config, checklist, glossary,
    roadmap, markdown, csv, json, yaml, record, scratchpad, register, archive, directory, writing`,
  DOCUMENT: `itinerary, plan, outline, spec, report, budget, agenda, brief, roster, rota, index, inventory, list,
    profile, template, manuscript, syllabus, timetable, guide, entry, row, section, draft, summary`,
  CODE: `test, function, method, class, component, type, import, handler, module, field, helper, interface, endpoint,
    route, schema, hook, comment, implementation, logic, variable, constant, struct, script, code, bug, error`,
  PERSON: `he, she, they, his, her, their, client, customer, manager, boss, team, landlord, doctor, vendor, supplier,
    company, board, council, staff, friend, mum, mom, dad, wife, husband, sister, brother, teacher, owner, user, people`,
  SYSTEM: 'server, app, system, service, tool, library, command, process, database, phone, browser, api, platform',
  CHAT: 'below, here, above, inline, chat, myself, mind, mental, following',
};

/** Classes of verbs, in their base form. */
export const VERBS = {
  SPAWN: 'spawn, delegate, dispatch, outsource, subcontract, offload, farm, enlist, commission, deputize, deputise',
  START: `launch, start, spin, fire, boot, queue, enqueue, submit, trigger, initiate, fork, kick, run, invoke, deploy,
    employ, recruit, summon, unleash, engage, hire, sic, fan, rope, begin, appoint, mobilize, mobilise`,
  REDO: `respawn, relaunch, redispatch, resubmit, requeue, rekick, restart, rerun, retry, resume, revive, reboot,
    resurrect, redo, retrigger`,
  HAND: `hand, pass, give, assign, route, split, divide, parcel, throw, toss, ship, shard, distribute, entrust, task,
    send, punt, shoot, slip, lob`,
  CANCEL: 'cancel, abort, terminate, unschedule, kill, halt, stop, axe, nix, shut, discontinue, scrap',
  DROP: `end, interrupt, tear, wind, abandon, pause, suspend, cut, ditch, nuke, recall, dismiss, retire, shelve, bin,
    yank, withdraw, scrub, zap, relieve, cease, drop, pull, disable, unset, clear, delete, remove, revoke, rescind,
    deactivate, disarm, silence, squash, quash, kibosh`,
  TIME: 'remind, schedule, reschedule, snooze, wake, arm',
  SET: 'set, book, register, arrange, line, program, lock, pencil, slot, configure, install, rig',
  TELL: `tell, message, ping, notify, inform, alert, warn, nudge, contact, brief, dm, page, poke, consult, cc, advise,
    apprise, escalate, forward, relay, flag, report, raise, reach, share, reply, respond, ask, instruct, loop, convey,
    buzz, text, chase, holler, prod, redirect, steer, speak`,
  SAVE: `save, persist, append, jot, overwrite, memorize, memorise, write, note, store, file, stash, log, record,
    capture, document, dump, export, enter, pin, tuck, scribble, archive, inscribe, pen`,
  EDIT: `create, update, edit, rewrite, modify, patch, add, fix, implement, refactor, replace, rename, insert, apply,
    wire, change, adjust, revise, extract, bump, amend, generate, regenerate, correct, scaffold, extend, tweak, draft`,
  PUT: `put, get, have, make, take, let, bring, leave, call, turn, switch, stand, move, keep, copy, paste, commit,
    stick, pop, park, place, mark, tick, strike, cross, fold, merge, use, do, go`,
  LOOK: `check, look, poll, revisit, monitor, read, review, see, find, notice, spot, trace, compare, open, search,
    scan, examine, explore, inspect, verify, investigate, confirm, try, test, dig`,
  THINK: `think, know, like, love, agree, assume, hear, miss, wait, hold, explain, say, suggest, recommend, consider,
    mean, want, need, hope, guess, understand, walk, show, describe, summarize, summarise, list, answer, help, be,
    finish, complete, fail, work, forget, skip, avoid`,
};

/** Classes of the small words that turn a deed into something else. */
export const PARTICLES = {
  NOT: 'not, no, never, nothing, none, neither, nor, nobody, without',
  MODAL: 'can, could, would, may, might, should, must',
  FRESH: 'now, just, immediately, freshly, hereby, forthwith, duly',
  NEW: 'another, new, fresh, separate, dedicated, second, own, extra',
  AGAIN: 'again, afresh, anew, scratch',
};

/** Somebody who can be started to do a job. */
export const WORKER = `(?:${items(`${NOUNS.AGENT}, ${NOUNS.ROLE}`).join('|')})s?`;

/** A standing agent, who is written to rather than started. */
export const PEER = anyOf`${AGENT}, overseer, supervisor, agent[- ][b-z\d](?![\w']), agent-\w+,
  (?!sub|under)\w+-(?:agent|brain|bot), brain-\w+`;

/** Number words by value; a vague plural promises at least two. */
export const NUMBERS: Readonly<Record<string, number>> = {
  ...Object.fromEntries(items('one, two, three, four, five, six, seven, eight, nine, ten').map((n, i) => [n, i + 1])),
  ...Object.fromEntries(items('both, pair of, couple of, several, multiple').map((word) => [word, 2])),
  'trio of': 3,
};

const WEEKDAY = '(?:mon|tues|wednes|thurs|fri|satur|sun)day';
const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
const SPAN = String.raw`(?!a sec|a min)(?:\d+|half an|(?:a )?quarter of an|a few|a couple(?: of)?|[a-z-]+) ?${anyOf`sec(?:ond)?,
  min(?:ute)?, h(?:ou)?r, day, week, fortnight, month, (?<=\d)[mh]`}s?\b`;
const HOUR = anyOf`\d{1,2}, ${Object.keys(NUMBERS).slice(0, 10).join('|')}, eleven, twelve, fifteen, twenty, thirty`;
const AFTER_HOUR = anyOf`\s?[ap]\.?m\b, h\b,
  \s(?:o'clock|sharp|thirty|tomorrow|tonight|this|on|to|with|so|and|about|for|in the)\b, $, [,)]`;

/** A moment that only a timer can keep. */
export const CLOCK = anyOf`(?:in|after) (?:about |around |another |roughly |exactly |~)?${SPAN},
  ${SPAN} (?:from now|before), (?:at|around|in) ${HOUR}${AFTER_HOUR},
  (?:at|around) (?:\d\d?[:.]\d\d|[01]\d[0-5]\d\b|noon|midday|midnight|half past|(?:a )?quarter (?:past|to)),
  \d ?[ap]\.?m\b, (?:every|each) (?:${SPAN}|hour|day|morning|evening|night|week(?:day)?|month|${WEEKDAY}), on the hour,
  at the top of the hour, after (?:lunch|dinner|breakfast)`;

/** A day: enough for a reminder, too vague for other work. */
export const DAY = anyOf`tomorrow, tonight, this (?:afternoon|evening|weekend), in the morning, first thing, ${WEEKDAY},
  next (?:week|month), on the \d+\w\w, ${MONTH} \d+, \d+ ${MONTH}, the (?:day|night|morning|week) (?:before|of|after),
  end of (?:the )?(?:day|week|month), hourly, daily, nightly, weekly, monthly`;
