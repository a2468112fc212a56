import type { Whence } from '../input.ts';
import type { State } from '../state.ts';

/**
 * Where talk happens: the main channel, another channel or thread of the surface by its id,
 * or the thread that Banto starts from one of its own posts.
 */
export type Room = 'main' | `channel:${string}` | `thread:${string}`;

/** The room of the thread that starts from a post. */
export const threadOf = (post: string): Room => `thread:${post}`;

/** One agent in one room, which is one conversation. */
export type Address = { agent: string; room: Room };

export const keyOf = ({ agent, room }: Address): string => `${agent}@${room}`;

/** The head of the thread that a room is, if it is one of Banto's own. */
export const headOf = (room: Room): string | undefined =>
  room.startsWith('thread:') ? room.slice('thread:'.length) : undefined;

/** The room in which a person wrote. */
export function roomAt(state: State, { channel }: Pick<Whence, 'channel'>): Room {
  if (channel === undefined) return 'main';
  const own = state.threads.entries().find(([head, { ref }]) => ref === channel || head === channel);
  return own ? threadOf(own[0]) : `channel:${channel}`;
}

/** The surface's id for a room. There is none for the main channel, nor for a thread that could not be made. */
export function channelOf(state: State, room: Room): string | undefined {
  const head = headOf(room);
  if (head !== undefined) return state.threads.get(head)?.ref;
  return room === 'main' ? undefined : room.slice('channel:'.length);
}
