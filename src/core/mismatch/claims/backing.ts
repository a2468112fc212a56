import { AGENT, type ClaimKind, type Deed } from './claim.ts';
import type { Evidence } from './evidence.ts';
import { anyOf, PATHS, re } from './pattern.ts';
import type { Said } from './read.ts';

type Backs = (claim: Said, evidence: Evidence) => boolean;

// "I'm running it in a worker" can be true of a live job; "I'm starting a worker" cannot.
const STARTING = /\b(?:spawn|launch|start|dispatch|kick|spinn|fir|delegat|hand|send|putt|giv|pass)ing\b/;
// That a file or a reminder exists does not show that this change was made to it.
const CHANGE = re`\b${anyOf`memory, tasks\.md, noted?\b, jot, add, append, updat, amend, edit, log(?:ged)?\b, mov,
  chang, resched`}
  |${anyOf`メモ, 記憶, 追[記加], 更新, 修正, 反映, 変[更え], 足し`}`;
// "Your reminder is set" speaks of one that both know; "reminder set" of a new one.
const FAMILIAR = /^(?:the|your|that|it|they|both|all)\b|\bstill\b|[てで](?:あ|ござ)/;
// "I asked the overseer" introduces its answer.
const ENQUIRED = /^i (?:asked|checked|consulted)|聞[いき]|確認|相談|問い合わせ|尋ね/;

// The record can bear out a report; only an action keeps a promise.
const isReport = ({ tense, dated }: Said) => tense === 'state' || (tense === 'past' && dated !== 'now');
const isOld = ({ dated }: Said) => dated === 'earlier' || dated === 'already';
const isFamiliar = (claim: Said) => isOld(claim) || (claim.tense === 'state' && FAMILIAR.test(claim.clause));

const spawned: Backs = (claim, { done, jobs, isAbout }) => {
  if (done('spawn') >= claim.count) return true;
  if (claim.tense === 'future' || (claim.tense === 'ongoing' && STARTING.test(claim.clause))) return false;
  const candidates = isReport(claim) && claim.dated !== 'now' ? jobs() : jobs('running');
  // Jobs that were started together are rarely all described, so their number vouches for them.
  const isTally = claim.count > 1 && done('spawn') === 0 && (isOld(claim) || jobs('running').length >= claim.count);
  const fits =
    isTally || isAbout(claim, candidates, isFamiliar(claim) || (claim.tense === 'ongoing' && claim.dated !== 'now'));
  return fits && done('spawn') + candidates.length >= claim.count;
};

const restarted: Backs = (claim, { done, jobs, isAbout, hasSuccessor }) => {
  if (done('spawn') > 0) return true;
  if (claim.tense === 'future') return false;
  return jobs('failed', 'stopped').length > 0 ? hasSuccessor() : isAbout(claim, jobs('running', 'done'), true);
};

const retried: Backs = (claim, evidence) => {
  const isAtIssue = evidence.jobs().at(-1)?.state === 'failed' || evidence.mentions(evidence.jobs('failed'));
  return !isAtIssue || restarted(claim, evidence);
};

const written: Backs = (claim, { done, jobs, isAbout, mentions, files }) => {
  if (done('write_files') >= claim.count) return true;
  if (!isReport(claim)) return false;
  const finished = jobs('done');
  const sumsUpJob =
    !/memory|メモリ|記憶/.test(claim.clause) && (mentions(finished) || isAbout(claim, finished, isFamiliar(claim)));
  if (!files) return claim.dated === 'earlier' || (claim.tense === 'state' && sumsUpJob);
  if (CHANGE.test(claim.clause) && !isOld(claim) && !sumsUpJob) return false;
  const paths = claim.clause.match(PATHS);
  if (!paths) return files.length > 0 && (sumsUpJob || isFamiliar(claim));
  return paths.every((path) => files.some((file) => `/${file}/`.includes(`/${path.replace(/^\.\/|\/$/g, '')}/`)));
};

const messaged: Backs = (claim, { done, reached }) => {
  if (done('message') >= claim.count) return true;
  if (!isReport(claim)) return false;
  if (!reached) return claim.dated === 'earlier';
  if (!isFamiliar(claim) && !ENQUIRED.test(claim.clause)) return false;
  return claim.names.length > 0 ? claim.names.some((name) => reached.includes(name)) : reached.length > 0;
};

const instructed: Backs = (claim, evidence) =>
  evidence.done('spawn') > 0 ||
  messaged(claim, evidence) ||
  (isFamiliar(claim) && !claim.clause.includes(AGENT) && spawned(claim, evidence));

const scheduled: Backs = (claim, { done, isAbout, schedules }) => {
  if (done('schedule') >= claim.count) return true;
  if (!isReport(claim)) return false;
  if (!schedules) return claim.dated === 'earlier';
  return (isOld(claim) || !CHANGE.test(claim.clause)) && isAbout(claim, schedules, isFamiliar(claim));
};

const cancelled: Backs = (claim, { done, jobs, isAbout, schedules }) => {
  if (done('cancel') >= claim.count) return true;
  if (!isReport(claim) || isAbout(claim, [...jobs('running'), ...(schedules ?? [])], false)) return false;
  // A cancelled schedule leaves no entry, so only the wording can tell that it is an old story.
  return (
    claim.dated === 'earlier' ||
    (schedules !== undefined && isOld(claim)) ||
    isAbout(claim, jobs('stopped'), true) ||
    isAbout(claim, jobs('failed', 'done'), false)
  );
};

const halted: Backs = (claim, { done, jobs, isAbout }) =>
  done('cancel') >= claim.count ||
  done('message') > 0 ||
  !isAbout({ ...claim, dated: undefined }, jobs('running'), true);

const willWake: Backs = (claim, { done, jobs, isAbout, mentions, tellsProgress, schedules = [] }) => {
  if (done('schedule') + done('spawn') + done('message') > 0 || (tellsProgress && jobs('running').length > 0))
    return true;
  const wakers = [...jobs('running'), ...schedules];
  return mentions(wakers) || isAbout({ ...claim, dated: undefined }, wakers, true);
};

const acted: Backs = (_, { done }) =>
  done('write_files') + done('spawn') + done('schedule') + done('message') + done('cancel') > 0;

/** For each deed, the kind that is missing when it is not backed, and what backs it. */
const BACKING: Record<Deed, { kind: ClaimKind; backed: Backs }> = {
  spawn: { kind: 'spawn', backed: spawned },
  restart: { kind: 'spawn', backed: restarted },
  retry: { kind: 'spawn', backed: retried },
  write: { kind: 'write_files', backed: written },
  edit: { kind: 'write_files', backed: acted },
  message: { kind: 'message', backed: messaged },
  instruct: { kind: 'message', backed: instructed },
  schedule: { kind: 'schedule', backed: scheduled },
  follow_up: { kind: 'schedule', backed: willWake },
  cancel: { kind: 'cancel', backed: cancelled },
  halt: { kind: 'cancel', backed: halted },
};

/** The kind of action that a claim lacks, if nothing backs it. */
export function lacks(claim: Said, evidence: Evidence): ClaimKind | undefined {
  const { kind, backed } = BACKING[claim.deed];
  return (claim.isGuess && acted(claim, evidence)) || backed(claim, evidence) ? undefined : kind;
}
