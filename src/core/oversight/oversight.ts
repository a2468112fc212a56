import type { Cause, Objection } from '../conversation/conversation.ts';
import type { Deed } from '../conversation/deed.ts';
import type { Known } from '../mismatch/claims/detect.ts';
import type { Failure } from '../model/outcome.ts';
import type { Address } from '../post/room.ts';

/** One model run, as the runtime saw it. */
export type Activity = {
  at: number;
  /** Names its raw record. */
  raw: string;
  job?: string;
  contextTokens: number;
  /** Its actions, such as `spawn×3`. */
  declared: string[];
  deeds: Deed[];
  /** What was wrong with it. Unless there are deeds, nothing ran. */
  fault?: Objection | { kind: 'failure'; failure: Failure };
  /** With an objection to a Brain's first reply: what the prose was judged against, so that a replay is judged alike. */
  known?: Known;
  /** With `known`: the start of what it was answering. */
  heard?: string;
};

/** First replies and their mismatches, for contexts of `from` tokens up to the next band. */
export type Band = { from: number; turns: number; mismatches: number };

/** Two agents talking. Its id is that of the post at the head of its thread. */
export type Exchange = { id: string; sender: Address; to: string; chain: string };

/** The model turns that one request has used since it began, or since the owner last said to go on. */
export type Chain = { relayTurns: number; ownTurns: number; paused: boolean };

/** A failed turn, to be taken again with the soul from one side of a patch. */
export type Replay = {
  id: string;
  agent: string;
  raw: string;
  side: 'before' | 'after';
  known: Known;
  state: 'queued' | 'running' | 'passed' | 'failed' | 'unknown';
};

export type Patch = {
  id: string;
  origin: Address;
  cause: Cause;
  agents: string[];
  change: { find?: string; text: string };
  why: string;
  diff: string;
  state: 'proposed' | 'applied' | 'closed';
  replays: Replay[];
};
