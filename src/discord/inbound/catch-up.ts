import type { APIMessage } from 'discord.js';
import type { Context } from '../context.ts';
import type { Place } from '../places.ts';
import { byAge } from '../snowflake.ts';
import { checkCard } from './answers.ts';
import { createHistory, throughMark } from './history.ts';

/** Closes gaps in what the gateway has told, and keeps the bookmarks that say where a gap begins. */
export function createCatchUp(context: Context, take: (message: APIMessage, place: Place) => Promise<void>) {
  const { api, listener, main } = context;
  const history = createHistory(context);
  /** For each channel met so far, whether it has been read without a gap. */
  const unbroken = new Map<string, boolean>();
  let taken = new Set<string>();

  /** Moves a bookmark forward, if there is one. */
  async function advance(mark: string, ref: string) {
    // Once closed, the messages before this one may have been dropped.
    api.signal.throwIfAborted();
    if (byAge(ref, listener.bookmark(mark) ?? ref) > 0) await listener.setBookmark(mark, ref);
  }

  const unmet = () => listener.channels().filter((channel) => !unbroken.has(channel));

  /** Starts the bookmarks of channels that have none. Each then counts as broken until it has been read. */
  async function meet(channels = unmet()) {
    for (const channel of channels) {
      await history.begin(channel);
      unbroken.set(channel, false);
    }
  }

  return {
    meet: () => meet(),
    hasUnmet: () => unmet().length > 0,
    /** Whether the last catch-up took a message, which the gateway may bring as well. */
    took: (ref: string) => taken.has(ref),

    /** Hands over missed messages in the order they were written, and then what became of the open cards. */
    async run(): Promise<void> {
      // One that was hidden when it was met has no bookmark yet.
      await meet(listener.channels());
      const gaps = await Promise.all(
        listener.channels().map(async (channel) => ({ channel, ...(await history.missed(channel)) })),
      );
      taken = new Set();
      const messages = gaps.flatMap((gap) => gap.messages).sort((a, b) => byAge(a.message.id, b.message.id));
      for (const { message, place } of messages) {
        if (!taken.has(message.id)) await take(message, place);
        taken.add(message.id);
      }
      for (const { channel, through } of gaps) {
        unbroken.set(channel, through !== undefined);
        if (through !== undefined) await advance(throughMark(channel), through);
      }
      for (const ref of listener.openCards()) await api.bestEffort('read a card', checkCard(context, main, ref));
    },

    /** Records that every event up to a message has been handled, which spares the next catch-up old threads. */
    async passed(ref: string): Promise<void> {
      for (const channel of listener.channels()) if (unbroken.get(channel)) await advance(throughMark(channel), ref);
    },

    /** Records that a thread has been handled up to a reply in it, so that the next catch-up need not open it. */
    async replied(thread: string, ref: string): Promise<void> {
      const channels = listener.channels();
      if (!channels.includes(thread) && channels.every((channel) => unbroken.get(channel))) await advance(thread, ref);
    },
  };
}
