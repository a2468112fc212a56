import type { Accepted, Cause, Item, Objection } from '../conversation/conversation.ts';
import type { Scope } from '../plan/scope.ts';
import type { Address } from '../post/room.ts';
import type { Taker } from '../worker/worker.ts';
import type { Verdict } from './verdict.ts';

export type Ending =
  | { as: 'verified' }
  /** It finished, but these claims failed; with none, its report could not be read or was not backed. */
  | { as: 'unverified'; unmet: string[] }
  /** `alone`: it was checked again with nothing else running. `suspect`: others ran, and it was not. */
  | { as: 'blocked'; reason: string; checked?: 'alone' | 'suspect' }
  /** The CLI refused it these tools, and it produced nothing. */
  | { as: 'denied'; tools: string[] }
  | { as: 'failed'; why: 'time' | 'budget' | 'context' | 'deadlock' | 'worker' | 'error'; detail?: string }
  /** By the owner, or by an agent's `cancel`. `unconfirmed`: its worker never said that it had ended. */
  | { as: 'stopped'; by: 'owner' | 'agent'; unconfirmed?: true }
  /** The job that it was to run after did not end verified. */
  | { as: 'skipped'; after: string }
  | { as: 'declined' }
  /** The owner took its files back afterwards. `partly`: later work, or its branch, stayed. */
  | { as: 'undone'; partly: boolean };

/** Whether a job was called off or taken back, which is no trouble of its own. */
export const isCalledOff = ({ as }: Ending): boolean => as === 'stopped' || as === 'declined' || as === 'undone';

/** How one job of a plan ended, with the counts of its last verdict. */
export type JobEnd = { job: string; ending: Ending; counts: Verdict['counts'] };

/** Why a queued job has not started. */
export type Wait =
  | { for: 'after'; jobs: string[] }
  /** `place` 1 is next in line. */
  | { for: 'lock'; what: string; place: number }
  /** It is to run with no other job, or another job is. */
  | { for: 'solitude' }
  | { for: 'slot' }
  /** No worker with that label is online or, when `busy`, free. */
  | { for: 'worker'; label: string; busy: boolean }
  | { for: 'model' }
  | { for: 'budget' };

export type Phase =
  | 'proposed'
  | 'queued'
  | 'running'
  /** Its report is in, and its stage is being published. */
  | 'publishing'
  /** For its children. */
  | 'waiting'
  /** For a person's answer. */
  | 'asking'
  /** On a card: to be resumed, or checked again. */
  | 'paused';

/** A job as people see it. */
export type JobStatus =
  | { is: Exclude<Phase, 'queued'> | 'stalled' | 'stopping' }
  | { is: 'queued'; wait: Wait }
  | { is: 'ended'; ending: Ending };

/** One CLI process. A job needs another after a correction, a question or its children. */
export type JobRun = {
  id: string;
  startedAt: number;
  budgetUsd?: number;
  /** What it was told at its start. */
  mail: Item[];
  /** Its last sign of life. Absent until the CLI is up. */
  seenAt?: number;
  stalled?: true;
  /** Set once it has turned mail away. */
  deaf?: true;
  /** On a worker: who was allowed to start it. */
  taker?: Taker;
};

export type Job = {
  id: string;
  /** The id that its agent gave it, where that had to get a suffix. */
  asked?: string;
  plan: string;
  /** Its place in line. */
  order: number;
  /** The root of its tree first. */
  ancestors: string[];
  origin: Address;
  cause: Cause;
  soul: string;
  prompt: string;
  scope: Scope;
  /** Jobs that have yet to end verified. */
  after: string[];
  /** Jobs that it waited for, and that have. */
  follows: string[];
  /** Whether a person approved its scope. */
  approved: boolean;
  phase: Phase;
  attempt: number;
  /** Names its CLI's context. */
  home: string;
  stage: string;
  /** How many trespasses on this stage the owner has heard of. */
  trespassed?: number;
  /** The stages that it has published. */
  published: string[];
  /** It holds its locks from its first run to its end. */
  holding: boolean;
  run?: JobRun;
  /** What it has yet to hear. */
  mail: Item[];
  /** What owners have said to it, for an attempt that starts in a new context. */
  told: Item[];
  /** Objections to the report that it is working on. */
  objections: Objection[];
  /** With the tools that the CLI denied it, and the objections to the reports that this one replaces. */
  report?: Accepted & { denied: string[]; earlier: Objection[] };
  /** Claimed files that were not there, and have not been made good since. */
  unmet: string[];
  /** How it will end, once its processes are gone. */
  stopping?: Ending;
  spent: { usd: number; ms: number };
  /** Whether another job has run at the same time. */
  company: boolean;
  /** It runs with no other job, to check a failure seen in company. */
  alone: boolean;
  /** Restarts that interrupted it, and `spawn`s of its that were refused. */
  setbacks: { interruptions: number; refusals: number };
  /** On a root: how many jobs its tree has had, and whether the owner has heard of a limit. */
  tree: { size: number; limited: boolean };
  /** The posts that show it: the head of its thread and its progress message. */
  posts: { head?: string; progress?: string };
};

/** A job that has ended, kept for a while for `/retry`, `/undo` and follow-ups. */
export type PastJob = Job & { ending: Ending; endedAt: number; /** Paths that it published. */ files: string[] };

/** A person's turn with a resource: in line until `until` is set. */
export type Hold = { resource: string; user: string; ms: number; order: number; askedAt: number; until?: number };

/** A stop that has yet to be confirmed. */
export type Stop = { room: Address['room']; jobs: string[]; turns: number };
