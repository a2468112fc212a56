import type { Done } from './chore/chore.ts';
import type { Item } from './conversation/conversation.ts';
import type { Enclosure } from './conversation/files.ts';
import type { Legwork } from './conversation/legwork.ts';
import type { Effect } from './effect.ts';
import type { Verdict } from './job/verdict.ts';
import type { Outcome } from './model/outcome.ts';
import type { Survey } from './plan/scope.ts';
import type { Choice } from './post/choice.ts';
import type { Skipped } from './post/notice.ts';
import type { Settings } from './settings.ts';
import type { Taker, Worker } from './worker/worker.ts';

/** Where a person wrote. `channel` is absent for the main channel, and may be the id of a thread's head; `parent` holds a thread. */
export type Whence = { user: string; channel?: string; parent?: string };

/** An owner's message, with its files already saved. */
export type Heard = Whence & {
  /** The message on a remote surface, by that surface's ids. Absent in the console. */
  at?: { channel: string; ref: string };
  /** The agent that the console has chosen. */
  agent?: string;
  name: string;
  text: string;
  replyTo?: { ref: string; author: string; text: string };
  /** Long pastes and voice notes, which are the owner's own words too. */
  spoken: string[];
  forwarded: string[];
  /** Paths in the workspace. */
  files: string[];
  images: NonNullable<Item['images']>;
  skipped: Skipped[];
};

/** Everything that can happen to Banto. */
export type Input =
  | { type: 'booted'; settings: Settings }
  | { type: 'closing' }
  /** `waiting` names edited settings that only a restart brings into force. */
  | { type: 'configured'; settings: Settings; waiting?: string[] }
  | { type: 'misconfigured'; detail: string }
  | { type: 'linked'; link: 'catching-up' | 'live' | 'down' }
  | { type: 'bookmarked'; name: string; value: string }
  /** A deadline has come. */
  | { type: 'tick' }
  /** Nothing has been heard for longer than a tick can take: Banto was idle, or the machine slept. */
  | { type: 'woke'; ms: number }
  | ({ type: 'heard' } & Heard)
  /** Text from a script or an outside agent. */
  | { type: 'sent'; text: string; source: string; agent?: string }
  /** `ref` is one of a post's messages, or its id. */
  | { type: 'answered'; ref: string; answers: { choice: Choice; user: string }[] }
  | { type: 'deleted'; ref: string }
  /** `job` may also be a schedule. With none, everything stops. */
  | ({ type: 'stop'; job?: string } & Whence)
  | ({ type: 'unschedule'; schedule: string } & Whence)
  /** `job` is one that has ended, or a paused schedule. */
  | ({ type: 'retry'; job: string } & Whence)
  /** `what` is a job, a soul patch or a replaced file's key. */
  | ({ type: 'undo'; what: string } & Whence)
  /** No time at all gives the resource back. */
  | ({ type: 'hold'; resource: string; ms: number } & Whence)
  | ({ type: 'revoke'; grant: string } & Whence)
  /** Starts the room's conversations afresh. */
  | ({ type: 'renew' } & Whence)
  /** `files` are those of its enclosures that this delivery attached. */
  | { type: 'shown'; post: string; revision: number; refs: string[]; files: string[] }
  | { type: 'replied'; conversation: string; agent: string; run: string; outcome: Outcome }
  | { type: 'legwork'; conversation: string; legwork: Legwork }
  | { type: 'progressed'; job: string; run: string; steps: number; doing: string }
  | { type: 'steered'; job: string; run: string; items: number; taken: boolean }
  | ({ type: 'ran'; job: string; run: string; outcome: Outcome } & Pick<Verdict, 'trespasses' | 'trespassCount'>)
  | { type: 'counted'; workers: Worker[] }
  | { type: 'claimed'; job: string; run: string; taker: Taker }
  /** A run for a worker will have no result. `gone` says that it is known to have no process. */
  | { type: 'lost'; job: string; run: string; gone: boolean }
  /** A run that was given up on is now known to be over. */
  | { type: 'cleared'; claim: string }
  | { type: 'published'; job: string; verdict: Verdict; enclosures: Enclosure[]; surveys: Survey[] }
  | { type: 'replayed'; patch: string; replay: string; outcome: Outcome }
  | { type: 'done'; done: Done }
  /** An effect threw, or the rules did on an input. */
  | { type: 'faulted'; effect?: Effect; about: string; detail: string };

export type InputOf<T extends Input['type']> = Extract<Input, { type: T }>;
