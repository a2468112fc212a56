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
