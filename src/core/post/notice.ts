import type { Item } from '../conversation/conversation.ts';
import type { Deed } from '../conversation/deed.ts';
import type { Enclosure, FileOrder, FileResult, FileVersion } from '../conversation/files.ts';
import type { Ending, JobEnd, JobStatus } from '../job/job.ts';
import type { Branch, CheckResult, MergeResult, Trespass, Undone, Verdict } from '../job/verdict.ts';
import type { Mismatch } from '../mismatch/claims/detect.ts';
import type { Trouble } from '../oversight/trouble.ts';
import type { Inventory } from '../plan/plan.ts';
import type { Tally } from '../schedule/schedule.ts';
import type { Doubt } from '../worker/worker.ts';
import type { Address } from './room.ts';

/** Something in an owner's message that did not reach the agent. */
export type Skipped = {
  name: string;
  why: 'unsupported' | 'too-large' | 'download' | 'no-transcriber' | 'transcription';
};

/** An open card or a job's question, and what it is about. */
export type Waiting = { kind: Notice['kind']; about: string };

/** Everything that Banto shows to people, as data. `src/cards` gives it words. */
export type Notice =
  /** An agent's own words, with the runtime's receipt. `job` is set when a job speaks. */
  | { kind: 'said'; agent: string; job?: string; text: string; deeds: Deed[]; enclosures: Enclosure[] }
  /** What a person or a script wrote, so that every surface has the whole talk. */
  | { kind: 'heard'; via: 'remote' | 'console' | 'api'; from: string; text: string; files: string[] }
  | { kind: 'skipped'; skipped: Skipped[] }
  /** A message was not taken, because so many are already waiting. */
  | { kind: 'queue-full'; agent: string; waiting: number }
  /** A card: ✅ lets the agent replace a file that it did not write, or that has changed since. */
  | { kind: 'replace'; from: Address; order: FileOrder; version: FileVersion }
  /** `key` is what `/undo` takes. */
  | { kind: 'replaced'; key: string; result: FileResult }
  /** A card: a turn could not be taken. ✅ tries it again. */
  | { kind: 'set-aside'; address: Address; items: Item[]; why: 'crashes' | 'failed' | 'hung'; detail: string }

  /** A card when `inventory.asks` is not empty; otherwise the plan has started. `dropped` jobs ended while it was open. */
  | {
      kind: 'plan';
      plan: string;
      by: string;
      inventory: Inventory;
      replaces?: true;
      granted?: string;
      dropped?: string[];
    }
  | { kind: 'plan-ended'; results: JobEnd[]; ms: number }
  /** The head of a job's thread, in the main channel. */
  | { kind: 'job'; job: string; parent?: string; task: string; status: JobStatus }
  /** The one message in a job's thread that is edited as it runs. */
  | { kind: 'progress'; job: string; status: JobStatus; attempt: number; steps: number; doing: string; since: number }
  /** With no `ending`, the job goes on. With no `verdict`, nothing was published. */
  | { kind: 'verdict'; job: string; ending?: Ending; verdict?: Verdict; enclosures: Enclosure[] }
  | { kind: 'trespass'; job: string; trespasses: Trespass[]; count: number }
  /** Files that had changed, or appeared, while the job worked; both versions were kept. */
  | { kind: 'clash'; job: string; files: Verdict['files'] }
  /** Answered by writing in the job's thread. */
  | { kind: 'ask'; job: string; question: string }
  /** A job was blocked while others ran, and is being checked again alone. */
  | { kind: 'suspect'; job: string; reason: string }
  /** A card: a job was blocked while others ran, and has a resource or network. ✅ checks it again alone. */
  | { kind: 'recheck'; job: string; reason: string }
  /** A card: a restart interrupted a job that may have acted outside or, with neither of these, did so several times. ✅ resumes it. */
  | { kind: 'resume'; job: string; resources: string[]; network: boolean }
  | { kind: 'tree-limit'; root: string; limit: 'depth' | 'treeJobs'; value: number }
  /** Said once all of them are gone, but for those whose workers left it `unconfirmed`. Schedules stay as they are. */
  | { kind: 'stopped'; jobs: string[]; turns: number; unconfirmed?: string[] }
  /** A card: these resources are held back until the worker is heard again. ✅ frees them now. */
  | ({ kind: 'doubt' } & Doubt)
  /** A bare stop was said to a job that has ended. */
  | { kind: 'not-live'; job: string }
  /** A job ended before it had answered what an owner wrote to it. */
  | { kind: 'unheard'; job: string }
  /** A person's turn with a resource has come. */
  | { kind: 'held'; resource: string; user: string; until: number }
  /** A card: ✅ merges exactly this commit. */
  | { kind: 'merge'; job: string; repo: string; branch: Branch; check: CheckResult }
  /** After a conflict, the job takes it up again. */
  | { kind: 'merged'; job: string; into: string; result: MergeResult }
  /** `repo`: the job worked in that repository, which an undo does not touch. */
  | { kind: 'undone'; what: string; result: Undone; repo?: string }

  /** A mismatch that one correction mended. */
  | { kind: 'corrected'; agent: string; mismatches: Mismatch[] }
  /** A card: what was said beside what was done. ✅ asks `address` for the missing actions. */
  | { kind: 'alert'; agent: string; address: Address; mismatches: Mismatch[]; deeds: Deed[]; relayed?: true }
  /** The head of an exchange's thread. */
  | { kind: 'exchange'; from: string; to: string }
  /** The head of the thread in which the overseer looks into trouble. */
  | { kind: 'incident'; troubles: Trouble[] }
  /** A card: one request has used its turns, talking between agents (`relay`) or going on by itself. ✅ gives as many again. */
  | { kind: 'go-on'; chain: string; agent: string; turns: number; relay: boolean }
  /** A card: ✅ applies the diff. */
  | { kind: 'patch'; patch: string; agents: string[]; why: string; diff: string }
  /** With `refused`, nothing was changed. */
  | { kind: 'patched'; patch: string; agents: string[]; replays: number; refused?: string }
  /** How many of the turns that had failed pass with each soul. `unknown` replays could not be run. */
  | { kind: 'replayed'; patch: string; turns: number; before: number; after: number; unknown: number }
  | { kind: 'unpatched'; patch: string; restored: string[]; skipped: string[] }

  /** Work resumes by itself. */
  | { kind: 'outage'; cause: 'usage-limit' | 'overloaded'; until: number }
  /** A card: work is held until the credentials are mended and Banto restarted. ✅ tries again. */
  | { kind: 'credentials'; backend: string; detail: string }
  /** A card: ✅ adds `more` dollars for today. */
  | { kind: 'daily-cap'; day: string; spent: number; cap: number; more: number }
  /** A schedule is running after its time, once for however many runs were missed. */
  | { kind: 'late'; schedule: string; due: number; timeZone: string }
  /** A schedule is due, and these jobs of its last run are waiting for an owner's answer. */
  | { kind: 'schedule-held'; schedule: string; jobs: string[] }
  /** `/retry` resumes it. */
  | { kind: 'schedule-paused'; schedule: string; runs: number; ending: Ending }
  /** `waiting` has the open cards and the jobs' questions; `troubled`, the jobs that ran and did not end verified. */
  | {
      kind: 'digest';
      tally: Pick<Tally, 'ended' | 'verified' | 'usd'> & { heldPings: number };
      unknownRuns?: number;
      troubled?: { job: string; ending: Ending }[];
      waiting: Waiting[];
      live: string[];
    }
  /** An edit to the settings or a soul was refused; the last good ones stay in force. */
  | { kind: 'invalid-settings'; detail: string }
  /** These settings were edited, and only a restart brings them into force. */
  | { kind: 'restart'; settings: string[] }
  /** Banto itself failed at something. */
  | { kind: 'fault'; about: string; detail: string };

export type NoticeOf<K extends Notice['kind']> = Extract<Notice, { kind: K }>;
