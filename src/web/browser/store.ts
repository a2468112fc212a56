import type { Board, CommandResult, PostView } from '../wire.ts';
import { words } from './words.ts';

export type Pane = 'rooms' | 'chat' | 'board';

/** The answer to a slash command, shown after the posts that were there when it was given. */
export type Result = CommandResult & { id: string; room: string; order: number; line: string };

type Store = {
  board?: Board;
  posts: Map<string, PostView>;
  results: Result[];
  connection: 'opening' | 'live' | 'lost' | 'refused';
  room: string;
  /** What a narrow screen shows. */
  pane: Pane;
  /** The rooms in which posts came while another was open. */
  unread: Set<string>;
  /** The draft's addressee, the post that it answers, and its files. */
  agent?: string;
  replyTo?: PostView;
  files: File[];
  /** Why the last thing that the owner tried did not work. */
  problem?: string;
  /** The agent in the chart; all of them when absent. */
  charted?: string;
};

/** Everything that the page shows. It is drawn from this alone. */
export const store: Store = {
  posts: new Map(),
  results: [],
  connection: 'opening',
  room: 'main',
  pane: 'chat',
  unread: new Set(),
  files: [],
};

let draw = () => {};
let due: number | undefined;

export const drawWith = (drawing: () => void) => void (draw = drawing);

/** Changes the store and draws it. */
export function update(change: Partial<Store> = {}): void {
  Object.assign(store, change);
  clearTimeout(due);
  due = undefined;
  draw();
}

/** Draws once for a burst of changes. */
export const updateSoon = () => void (due ??= setTimeout(update, 30));

export const openCards = (): PostView[] => [...store.posts.values()].filter(({ card }) => card && !card.answer);

export const agentName = (id: string): string => store.board?.agents.find((agent) => agent.id === id)?.name ?? id;

/** The post from which a room starts, if it is a thread. */
export const headOf = (room: string) => store.posts.get(room.replace(/^thread:/, ''));

export function roomName(room: string): string {
  if (room === 'main') return words().main;
  if (room.startsWith('thread:')) return headOf(room)?.thread ?? words().thread;
  return store.board?.agents.find((agent) => agent.room === room)?.name ?? words().channel(room);
}

/** Opens a room. Unless the browser's own history led there, it becomes a step in that history. */
export function enter(room: string, isNewStep = true): void {
  if (isNewStep && room !== store.room) history.pushState(null, '', `#${room}`);
  store.unread.delete(room);
  update({ pane: 'chat', ...(room !== store.room && { room, agent: undefined, replyTo: undefined }) });
}

/** The first line of a post, without its markup. */
export const headline = ({ text }: { text: string }): string =>
  (text.trim().split('\n', 1)[0] ?? '').replace(/[`*]/g, '').slice(0, 120) || '…';
