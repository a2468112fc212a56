import { AGENT, JOB } from '../claim.ts';
import { anyOf, items, PATH } from '../pattern.ts';

/** Somebody who can be started to do a job. */
export const WORKER = `${anyOf`(?:sub-?|under-)?agent, worker, helper, assistant, bot, claude, codex, teammate,
  specialist, analyst, scout, minion, delegate, child, clone, copy of (?:me|myself),
  (?:claude|fresh|separate) instance, researcher, reviewer, planner, executor, implement[eo]r, writer, drafter, editor,
  translator, (?:fact-)?checker, tester, verifier, validator, auditor, investigator, explorer, crawler, scraper, fixer,
  debugger, summari[sz]er, proofreader, builder, analy[sz]er, runner, critic, coder, sidekick, buddy, deputy,
  underling, apprentice, pair of (?:hands|eyes)`}s?`;

/** A piece of work that runs by itself. */
export const TASK = `${anyOf`job, (?:sub-?)?task, run, batch, crawl, scrape, scan, sweep, audit, review, research,
  search, investigation, analysis, benchmark, backfill, migration, export, import, render, comparison,
  (?:background|child) \w+`}s?`;

/** A standing agent, who is written to rather than started. */
export const PEER = anyOf`${AGENT}, overseer, supervisor, coordinator, orchestrator, agent[- ][b-z\d](?![\w']),
  agent-\w+, (?!sub|under)\w+-(?:agent|brain|bot), brain-\w+, brains?`;

/** Something that wakes the speaker later. */
export const TIMER = `${anyOf`reminder, timer, alarm, wake-?up, cron(?:tab| ?job)?, schedule, check-?(?:in|back),
  follow-?up, re-?check, (?:recurring|repeating|scheduled|periodic|hourly|daily|nightly|weekly|monthly) \w+`}s?`;

/** What one agent sends another. */
export const NOTE = anyOf`heads[- ]up, message, note, line, word, ping, nudge, memo, dm, shout`;

/** A place where writing is kept. */
export const STORE = String.raw`${anyOf`${PATH}, files?, disk, memory, notes?, notebook, logs?, logbook, journal, diary,
  ledger, docs?, documents?, folder, (?:spread)?sheet, workspace, desktop,
  (?:to-?do|task|shopping|reading|packing)s? list, to-?dos?, backlog, tracker, wiki, runbook, config(?:uration)?,
  checklist, glossary, roadmap, markdown, csv, json, yaml, records?, style guide, scratchpad`}(?![\w-])`;

/** A document that lives in a file, though it may also be shown in the chat. */
export const DOCUMENT = anyOf`itinerary, plan, outline, spec, report, budget, agenda, brief, roster, rota, index,
  inventory, list, minutes, profile, preferences, template, manuscript, syllabus, timetable, guide`;

/** Number words by value; a vague plural promises at least two. */
export const NUMBERS: Readonly<Record<string, number>> = {
  ...Object.fromEntries(items('one, two, three, four, five, six, seven, eight, nine, ten').map((n, i) => [n, i + 1])),
  ...Object.fromEntries(items('both, pair of, couple of, several, multiple').map((word) => [word, 2])),
  'trio of': 3,
};
/** A number, in digits or as a word. */
export const NUMBER = String.raw`(?:\d{1,2}|${Object.keys(NUMBERS).join('|')})`;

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

/** The words of a noun phrase before its head; it has no preposition, so "start with the worker" starts no worker. */
export const HEAD = String.raw`(?:(?!${anyOf`with, by, on, in, at, to, from, for, about, into, through, how, what, why,
  whether, if, i, we, you, it, is, are, can, that the, \w+ing (?:the|an?|it)`} )[^ ]+ ){0,6}?`;

/** Ends a head noun, which "worker" in "the worker's log" and "the worker log" is not. */
export const END = String.raw`(?![\w'/-]|\.\w| ${anyOf`logs?, output, code, files?, config, list, results?, status,
  docs?, class, function, pool, threads?, definitions?, prompts?, sections?, description, count, limit, id, tests?,
  package, module, client, interface`}\b)`;

/** Makes a noun one that does not exist yet. */
export const NEW = anyOf`an?, another, some, new, fresh, separate, dedicated, parallel, background, (?:its|their) own,
  (?!both)${NUMBER}`;

/** A worker that does not exist yet. */
export const NEW_WORKER = String.raw`\b${NEW} (?:of the )?${HEAD}(?:${WORKER}|(?:background|separate|new|own|parallel) (?:job|task|session)s?)${END}`;

/** A word like `fix-login`, which is probably an id. */
export const SLUG = String.raw`[a-z]\w*(?:-\w+)+(?![\w./-])`;

/** A few words of any kind. */
export const WORDS = '(?:[^ ]+ ){0,5}?';

const KNOWN = anyOf`the, our, my, your, both, all, each, that`;

/** An agent or a job as the one addressed. */
export const TO_LISTENER = String.raw`\b(?:to|with) (?:${KNOWN} ${HEAD}|(?:\S+ )?)(?:${PEER}|${JOB}|${WORKER})${END}`;

/** A time of any precision. */
export const WHEN = String.raw`\b(?:${CLOCK}|${DAY}|\d:\d\d)`;
