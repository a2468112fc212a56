import type { Decision } from '../decision.ts';
import type { Settings } from '../settings.ts';
import type { State } from '../state.ts';
import { local } from '../time.ts';
import type { Choice } from './choice.ts';
import type { Notice } from './notice.ts';
import { isOpen, type Post, type Volume } from './post.ts';
import type { Room } from './room.ts';

type Options = Partial<Pick<Post, 'choices' | 'thread' | 'order' | 'shown'>> & {
  /** The job whose thread this post starts. */
  job?: string;
  /** An owner asked for it at this time, so quiet hours don't silence it. */
  requested?: boolean;
};

function isQuiet({ quietHours, timeZone }: Settings, now: number): boolean {
  if (!quietHours) return false;
  const { from, to } = quietHours;
  const { clock } = local(now, timeZone);
  return from <= to ? clock >= from && clock < to : clock >= from || clock < to;
}

/** Puts a notice in the outbox, and gives the id of its post. */
export function post(d: Decision, room: Room, notice: Notice, volume: Volume, options: Options = {}): string {
  const { job, requested, choices = [], thread, shown, order = d.state.serial } = options;
  const hushed = !requested && isQuiet(d.state.settings, d.now);
  const id = d.id('post');
  d.record({
    type: 'post.made',
    job,
    post: { id, room, order, at: d.now, notice, volume: hushed ? 'silent' : volume, choices, thread, shown },
  });
  if (hushed && volume === 'ping') d.record({ type: 'ping.held', post: id });
  return id;
}

/** Asks the owners. Cards are always in the main channel. */
export const card = (d: Decision, notice: Notice, choices: Choice[] = ['yes', 'no']): string =>
  post(d, 'main', notice, 'ping', { choices });

/** Changes what a post shows, unless it shows that already. */
export function revise(d: Decision, id: string | undefined, notice: Notice): void {
  const current = id === undefined ? undefined : d.state.posts.get(id);
  if (current && JSON.stringify(current.notice) !== JSON.stringify(notice))
    d.record({ type: 'post.revised', post: current.id, notice });
}

export const openCards = (state: State): Post[] => [...state.posts.values()].filter(isOpen);

/** Closes the open cards whose question no longer stands. */
export function withdraw(
  d: Decision,
  why: 'stopped' | 'replaced' | 'settled',
  about: (notice: Notice) => boolean,
): void {
  for (const { id, notice } of openCards(d.state)) {
    if (about(notice)) d.record({ type: 'card.closed', post: id, answer: { withdrawn: why } });
  }
}

/** The post with that id, or that a message of the surface is part of. */
export const postWithRef = (state: State, ref: string): Post | undefined =>
  state.posts.get(ref) ?? state.posts.values().find(({ shown }) => shown?.refs.includes(ref));
