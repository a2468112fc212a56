import type { Choice } from './choice.ts';
import type { Notice } from './notice.ts';
import type { Room } from './room.ts';

export type Volume = 'ping' | 'normal' | 'silent';

/** How a card closed: by an owner's choice, or because its question no longer stands. */
export type Answer = { choice: Choice; by: string; at: number } | { withdrawn: 'stopped' | 'replaced' | 'settled' };

/** A notice in the outbox. One with choices is a card. */
export type Post = {
  id: string;
  room: Room;
  /** Posts appear in a room in this order. */
  order: number;
  at: number;
  notice: Notice;
  volume: Volume;
  choices: Choice[];
  answer?: Answer;
  /** The name of the thread that starts from it. */
  thread?: string;
  /** Goes up with each change that has to be shown. */
  revision: number;
  /** Revision 0, kept until it is shown, so that a send whose outcome is unknown can be recognised in history. */
  original?: Notice;
  shown?: { revision: number; refs: string[] };
};

/** A thread of Banto's own. `ref` is its id on the surface. */
export type Thread = { ref?: string; job?: string };

export const isOpen = (post: Post): boolean => post.choices.length > 0 && !post.answer;
