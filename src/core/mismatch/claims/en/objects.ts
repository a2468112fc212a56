import { JOB } from '../claim.ts';
import { anyOf, items, PATH, re } from '../pattern.ts';
import type { Meaning } from '../sense.ts';
import { END, HEAD, NEW, NEW_WORKER, PEER, TASK, TIMER, TO_LISTENER, WHEN } from './nouns.ts';

/** Verbs of seeing, thinking, explaining and letting be, which change nothing whatever their object is. */
export const INERT =
  items(`be, have, do, see, look, read, reread, check, recheck, review, inspect, examine, scan, skim, search, grep,
    find, spot, notice, locate, identify, discover, narrow, isolate, encounter, observe, detect, reproduce, calculate,
    query, access, switch, open, load, verify, confirm, compare, watch, monitor, track, wait, await, expect, hear,
    receive, get, learn, know, think, consider, assume, guess, estimate, underestimate, overestimate, enjoy, love,
    suspect, believe, understand, misunderstand, misread, remember, forget, miss, need, want, like, prefer, hope, plan,
    mean, intend, try, fail, suggest, recommend, propose, offer, promise, say, claim, mention, explain, describe, show,
    quote, cite, list, count, walk, go, come, keep, leave, let, stay, stick, hold, skip, avoid, ignore, refrain,
    resist, decide, rule, trust, agree, rely, base, follow, use, run, test, trace, dig, dive, explore, investigate,
    analyze, analyse, study, work, start, begin, continue, finish, complete, pull, take, give, make, treat, focus,
    refer, accord, regard, concern, exist, pend, remain, apologize, apologise, thank, stand, sit, peek, glance, parse,
    fetch, pick, point, answer, summarize, summarise, time, crash`);

/** What any other verb does, told by its object alone: "I roped in a helper", "I squirrelled it away in ideas.md". */
export const OPEN_SENSES: readonly Meaning[] = [
  {
    deed: 'spawn',
    words: re`\bin the background\b|(?:^|\b(?:to|in|into|onto|up|out|off|on|across|among) )${NEW_WORKER}`,
  },
  {
    deed: 'schedule',
    words: re`(?:^|\b(?:up|in|with) )${NEW} ${HEAD}${TIMER}${END}
      |^(?:up |in )?${HEAD}(?:${TIMER}|ping|nudge|alert|notification|buzz|poke)s? .*${WHEN}`,
  },
  {
    deed: 'write',
    words: re`^(?:up |out )?(?:the |your )?${PATH}
      |\b(?:to|in|into|inside|onto|under) (?:(?:the |a )?(?:new )?(?:file )?${PATH}
      |(?:my|the|your) ${HEAD}(?:memory|notes|notebook|ledger|log ?book|journal|file)\b|memory)`,
  },
  { deed: 'message', words: re`^(?:in |off |up )?(?!agents)${HEAD}(?:${PEER}|agents?)${END}|${TO_LISTENER}` },
  {
    deed: 'halt',
    words: re`^(?:the|that|both) ${HEAD}(?:${JOB}|${TASK}|hunt)${END}(?:$|,| (?:for good|now|too|as|since)\b)|^${JOB}`,
  },
];

/** Things in the user's world that others schedule, cancel and save: "the meeting is scheduled" claims nothing. */
export const WORLDLY = re`^(?!.*(?:${TIMER}|${JOB}|job|${PATH}))${HEAD}${anyOf`meeting, call, event, flight, train,
  bus, ferry, trip, tour, order, booking, reservation, table, room, hotel, appointment, interview, class, lesson, exam,
  party, concert, game, match, launch, release, delivery, shipment, maintenance, payment, subscription, contract,
  deadline, date, visit, session, money, time, password, settings`}s?\b`;

/** A spawn as the means of any verb: "design it using a Plan agent". */
export const BY_WORKER = re`\b(?:using|via|with|through|in|across) ${NEW_WORKER}`;
