import type { ClaimKind, Mismatch } from '../mismatch/claims/detect.ts';
import type { Drafted } from '../plan/plan.ts';
import type { Address } from '../post/room.ts';
import type { Reply } from '../reply/parse.ts';
import type { Deed } from './deed.ts';

/** Why something is happening, carried from a request to everything that grows out of it. */
export type Cause = {
  /** Names the originating request. Turn budgets follow it. */
  chain: string;
  by: 'owner' | 'schedule' | 'health';
  schedule?: string;
  /** It grew out of another agent's message, or a script's. */
  relayed?: true;
  /** The owner has said stop since. It may be answered, and starts nothing. */
  halted?: true;
  /** Replies in a row whose actions were refused. */
  refusals?: number;
};

export type Source =
  | { kind: 'owner'; name: string; channel?: string; ref?: string }
  /** With `exchange`, this is the answer to a message that was sent in it. */
  | { kind: 'agent'; id: string; exchange?: string }
  /** A script or an outside agent, by the name that it gave. */
  | { kind: 'api'; source: string }
  | { kind: 'runtime' };

/** Something for an agent or a job to hear. */
export type Item = {
  from: Source;
  text: string;
  /** Absent for a note that waits until something else starts a turn. */
  cause?: Cause;
  images?: { file: string; mediaType: string }[];
  /** An owner's words, here or in the turn that this follows from, with the jobs that were then waiting for an answer. */
  answer?: { words: Pick<Item, 'from' | 'text'>; jobs: string[] };
  /** The answer goes back to this exchange's sender. */
  returnTo?: string;
  /** Of the answer's actions, only these kinds run. */
  only?: ClaimKind[];
  /** The answer is a reminder that a person asked for, or a heartbeat that may stay silent. */
  occasion?: 'reminder' | 'heartbeat';
};

/** Why a reply went back to its agent. */
export type Objection = { kind: 'format'; problem: string } | { kind: 'mismatch'; mismatches: Mismatch[] };

/** A reply that passed review, or ran out of corrections. */
export type Accepted = Reply & {
  /** Names its raw record. */
  raw: string;
  at: number;
  contextTokens: number;
  /** What is still wrong with it. */
  objection?: Objection;
  /** The jobs that its `spawn` asks for. */
  drafted?: Drafted;
  /** Actions that were taken out of it, because this turn may not take them. */
  barred?: Deed[];
};

/** From taking items out of the inbox to posting the answer. It may need several model runs. */
export type Turn = {
  items: Item[];
  cause: Cause;
  /** The model run under way. */
  run?: { id: string; startedAt: number };
  /** Replies that were sent back. */
  rejected: { text: string; objection: Objection }[];
  /** Runs that failed, or during which Banto died. */
  mishaps: number;
  /** Set while the runtime does the reply's reading and writing. */
  reply?: Accepted;
};

export type Conversation = Address & {
  /** Goes up when the context has to start afresh. */
  epoch: number;
  /** The turns of this epoch that needed a correction. */
  corrected: number;
  inbox: Item[];
  turn?: Turn;
  /** The latest turns, cut short, for a hand-over. */
  history: { heard: string; said: string }[];
};
