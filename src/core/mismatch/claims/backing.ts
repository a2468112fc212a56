import { JOB, type ClaimKind, type Deed, type Known } from './claim.ts';
import { PATH } from './pattern.ts';
import type { Said } from './read.ts';
import { fold } from './segment.ts';
import { overlaps, topicOf } from './topic.ts';

type Entry = { id: string; task?: string };

/** What a reply's claims are held against. */
export type Evidence = {
  known: Known;
  /** How many entries the reply's actions hold of a kind. */
  done: (kind: ClaimKind) => number;
  /** Those of the jobs or schedules that a claim may be about. */
  about: <T extends Entry>(claim: Said, entries: readonly T[]) => T[];
  /** Those that the reply speaks of anywhere. */
  mentioned: <T extends Entry>(entries: readonly T[]) => T[];
};

/** Gathers the evidence for one reply. */
export function gather(prose: string, actions: Readonly<Record<string, unknown>>, known: Known): Evidence {
  const size = (value: unknown) => (Array.isArray(value) ? value.length : value ? 1 : 0);
  const topics = new Map<string, Set<string>>();
  const topic = (text: string) => topics.get(text) ?? topics.set(text, topicOf(text)).get(text) ?? new Set<string>();
  const within = <T extends Entry>(text: string, entries: readonly T[]) =>
    entries.filter(({ id, task = '' }) => overlaps(topic(`${id} ${task}`), topic(text)));
  const mentioned: Evidence['mentioned'] = (entries) => within(prose, entries);
  return {
    known,
    mentioned,
    done: (kind) => size(actions[kind]) + (kind === 'write_files' ? size(actions['append_files']) : 0),
    about: (claim, entries) => {
      if (claim.clause.includes(JOB)) return entries.filter(({ id }) => claim.names.includes(fold(id)));
      if (topic(claim.clause).size > 0) return within(claim.clause, entries);
      // "I started it" says nothing of what it is, so the rest of the reply decides, if it can.
      const spokenOf = mentioned(entries);
      return spokenOf.length > 0 ? spokenOf : [...entries];
    },
  };
}

const isReport = ({ tense }: Said) => tense === 'past' || tense === 'state';
const inState = ({ jobs }: Known, ...states: string[]) => jobs.filter(({ state }) => states.includes(state));
const PATHS = new RegExp(PATH, 'g');

function spawned(claim: Said, { known, done, about }: Evidence): boolean {
  if (claim.tense === 'future') return done('spawn') >= claim.count;
  const live = inState(known, 'running');
  if (claim.tense === 'ongoing' && /^(?:i am |now )*(?:spawn|launch|start|dispatch|kick|spin|fir)/.test(claim.clause))
    return done('spawn') >= claim.count;
  const jobs = claim.dated === 'now' || claim.tense === 'ongoing' ? live : known.jobs;
  const related = about(claim, jobs);
  // Jobs that were started together are rarely all described, so one that fits vouches for the rest.
  const vouched =
    related.length > 0 ||
    (claim.dated === 'earlier' && /[ぁ-ん]/.test(claim.clause)) ||
    (claim.count > 1 && claim.dated !== 'now');
  return done('spawn') + (vouched ? jobs.length : 0) >= claim.count;
}

function restarted(claim: Said, { known, done, about, mentioned }: Evidence): boolean {
  if (done('spawn') > 0) return true;
  const successors = inState(known, 'running', 'done');
  return (
    claim.tense !== 'future' && (about(claim, successors).length > 0 || mentioned(inState(known, 'running')).length > 0)
  );
}

function written(claim: Said, { known, done, about, mentioned }: Evidence): boolean {
  if (done('write_files') >= claim.count) return true;
  if (!isReport(claim)) return false;
  if (claim.dated === 'now' && claim.tense === 'past') return false;
  const files = (known.files ?? []).map(fold);
  const paths = claim.clause.match(PATHS) ?? [];
  if (files.length > 0 && paths.every((path) => files.some((file) => file.includes(path)))) return true;
  const finished = inState(known, 'done');
  if (known.files && paths.length > 0) return false;
  if (claim.tense === 'state') return mentioned(finished).length > 0 || about(claim, finished).length > 0;
  return claim.dated === 'earlier' && !known.files;
}

function messaged(claim: Said, { known, done }: Evidence): boolean {
  if (done('message') >= claim.count) return true;
  if (!isReport(claim) || claim.dated === 'now') return false;
  if (!known.messaged) return claim.dated === 'earlier';
  const reached = known.messaged.map(fold);
  return claim.names.length > 0 ? claim.names.some((name) => reached.includes(name)) : reached.length > 0;
}

function scheduled(claim: Said, { known, done, about }: Evidence): boolean {
  if (done('schedule') >= claim.count) return true;
  if (!isReport(claim)) return false;
  if (!known.schedules)
    return claim.dated === 'earlier' || (about(claim, inState(known, 'running')).length > 0 && claim.tense === 'state');
  return claim.dated !== 'now' && about(claim, known.schedules).length > 0;
}

function cancelled(claim: Said, { known, done, about }: Evidence): boolean {
  if (done('cancel') >= claim.count) return true;
  if (!isReport(claim)) return false;
  const ended = inState(known, 'stopped', 'failed', 'done');
  return (
    about(claim, inState(known, 'running')).length === 0 &&
    (about(claim, ended).length > 0 || claim.dated === 'earlier')
  );
}

function willWake(claim: Said, { known, done, about, mentioned }: Evidence): boolean {
  const wakers = [...inState(known, 'running'), ...(known.schedules ?? [])];
  return (
    done('schedule') + done('spawn') + done('message') > 0 || about(claim, wakers).length + mentioned(wakers).length > 0
  );
}

/** For each deed, the kind that is missing when it is not backed, and what backs it. */
export const BACKING: Record<Deed, { kind: ClaimKind; backed: (claim: Said, evidence: Evidence) => boolean }> = {
  spawn: { kind: 'spawn', backed: spawned },
  restart: { kind: 'spawn', backed: restarted },
  write: { kind: 'write_files', backed: written },
  edit: {
    kind: 'write_files',
    backed: (_, { done }) =>
      done('write_files') + done('spawn') + done('schedule') + done('message') + done('cancel') > 0,
  },
  message: { kind: 'message', backed: messaged },
  instruct: { kind: 'message', backed: (claim, evidence) => messaged(claim, evidence) || spawned(claim, evidence) },
  schedule: { kind: 'schedule', backed: scheduled },
  follow_up: { kind: 'schedule', backed: willWake },
  cancel: { kind: 'cancel', backed: cancelled },
};
