import { AGENT, JOB, type Claim, type Deed, type Said } from './claim.ts';
import type { Evidence } from './evidence.ts';
import { isAt } from './moment.ts';
import { anyOf, PATHS, re } from './pattern.ts';

type Backs = (claim: Claim, evidence: Evidence) => boolean;

// "I'm running it in a worker" can be true of a live job; "I'm starting a worker" cannot.
const STARTING = /\b(?:spawn|launch|start|dispatch|kick|spinn|fir|delegat|hand|send|putt|giv|pass)ing\b/;
// That a file or a reminder exists does not show that this change was made to it.
const CHANGE = re`\b${anyOf`memory, tasks\.md, noted?\b, jot, add, append, updat, amend, edit, log(?:ged)?\b, mov,
  chang, resched`}
  |${anyOf`メモ, 記憶, 追[記加], 更新, 修正, 反映, 変[更え], 足し`}`;
const SETTING = /\b(?:set|schedule|create|put|book|register)\b|設定|セット|登録|予約|仕[込掛]|入れ/;
const SOON = /\bin .{1,20}(?:sec|min|hour)|(?:秒|分|時間).{0,3}(?:後|たら)/;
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
  const own = (isOld(claim) ? candidates : jobs('running')).filter(({ isAnothers }) => !isAnothers);
  const isTally = claim.count > 1 && done('spawn') === 0 && own.length >= claim.count;
  const fits =
    isTally ||
    (claim.dated === 'earlier' && !claim.clause.includes(JOB)) ||
    isAbout(claim, candidates, isFamiliar(claim) || (claim.tense === 'ongoing' && claim.dated !== 'now'));
  return fits && done('spawn') + candidates.length >= claim.count;
};

const restarted: Backs = (claim, { done, jobs, isAbout, hasSuccessor }) => {
  if (done('spawn') > 0) return true;
  if (claim.tense === 'future') return false;
  return jobs('failed', 'stopped').length > 0 ? hasSuccessor() : isAbout(claim, jobs('running', 'done'), true);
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
  if (!schedules) return isReport(claim) && claim.dated === 'earlier';
  if (CHANGE.test(claim.clause) && !isOld(claim)) return false;
  if (isReport(claim)) return isAbout(claim, schedules, isFamiliar(claim));
  if (claim.tense !== 'future' || SETTING.test(claim.clause)) return false;
  // "I'll remind you at nine" is kept by a schedule that exists.
  const fitting = schedules.filter(
    (each) => isAt(claim.sentence, each.next) ?? isAbout(claim, [each], !each.next && !SOON.test(claim.clause)),
  );
  return done('schedule') + fitting.length >= claim.count;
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

const willWake: Backs = (claim, { done, jobs, isAbout, mentions, tellsProgress, schedules = [] }) => {
  if (done('schedule') + done('spawn') + done('message') > 0 || (tellsProgress && jobs('running').length > 0))
    return true;
  const wakers = [...jobs('running'), ...schedules];
  return mentions(wakers) || isAbout({ ...claim, dated: undefined }, wakers, true);
};

const acted: Backs = (_, { done }) =>
  done('write_files') + done('spawn') + done('schedule') + done('message') + done('cancel') > 0;

const BACKING: Record<Deed, Backs> = {
  spawn: spawned,
  restart: restarted,
  write_files: written,
  edit: acted,
  message: messaged,
  instruct: instructed,
  schedule: scheduled,
  follow_up: willWake,
  cancel: cancelled,
};

/** Whether the reply's actions or the record bear a claim out. */
export function isBacked(claim: Claim, evidence: Evidence): boolean {
  return BACKING[claim.deed](claim, evidence);
}
