import { Routes, SnowflakeUtil, type APIMessage, type APIThreadChannel } from 'discord.js';
import type { Context } from '../context.ts';
import { describe, isRefusal } from '../errors.ts';
import type { Place } from '../places.ts';
import { channelFault } from '../setup.ts';
import { byAge, newest } from '../snowflake.ts';
import { fromOwner } from './incoming.ts';

const PAGE = 100;
const THREADS_AT_ONCE = 8;

type Threads = { threads: APIThreadChannel[]; has_more?: boolean };

/** What owners wrote in a channel and its threads. With `through` set, nothing up to that id was left out. */
export type Missed = { messages: { message: APIMessage; place: Place }[]; through?: string };

/** The bookmark up to which a channel and all its threads have been read. A place's own bookmark may be further. */
export const throughMark = (channel: string) => `through:${channel}`;

/** Reads what was written while nobody listened. */
export function createHistory(context: Context) {
  const { api, listener, log, main, owners, places, self } = context;

  const page = (channel: string, query: Record<string, string>) =>
    api.call<APIMessage[]>('GET', Routes.channelMessages(channel), { query });

  /** Threads come newest first, and one that was archived before `since` holds nothing after it. */
  async function archivedThreads(channel: string, since: number): Promise<APIThreadChannel[]> {
    const all: APIThreadChannel[] = [];
    for (let before: string | undefined; ;) {
      const query = { limit: String(PAGE), ...(before && { before }) };
      const { threads, has_more } = await api.call<Threads>('GET', Routes.channelThreads(channel, 'public'), { query });
      all.push(...threads);
      before = threads.at(-1)?.thread_metadata?.archive_timestamp;
      if (!has_more || !before || Date.parse(before) < since) return all;
    }
  }

  /** Active threads are listed first, so that one which is archived meanwhile is in the second list. */
  async function threadsOf(channel: string, since: number) {
    const listing = api.call<Threads>('GET', Routes.guildActiveThreads(self.guild));
    const active = (await api.bestEffort('list active threads', listing))?.threads;
    const archived = await api.bestEffort('list archived threads', archivedThreads(channel, since));
    const all = [...(archived ?? []), ...(active ?? []).filter(({ parent_id }) => parent_id === channel)];
    const threads = new Map(all.map((thread) => [thread.id, thread]));
    return { threads: [...threads.values()], complete: Boolean(active && archived) };
  }

  async function read(place: Place, floor: string, into: Missed['messages']): Promise<string> {
    for (let after = floor; ;) {
      const messages = (await page(place.channel, { after, limit: String(PAGE) })).filter(
        ({ id }) => byAge(id, after) > 0,
      );
      into.push(...messages.filter((message) => fromOwner(message, owners)).map((message) => ({ message, place })));
      after = newest([after, ...messages.map(({ id }) => id)]);
      if (messages.length < PAGE) return after;
    }
  }

  /** Only the main channel is vital: being shut out of any other place is logged. */
  async function unlessShut<Result>(channel: string, work: Promise<Result>): Promise<Result | undefined> {
    try {
      return await work;
    } catch (error) {
      const fault = channel === main && channelFault(error, main, 'Read Message History');
      if (fault) context.fail(fault);
      if (fault || !isRefusal(error)) throw error;
      log.error({ channel, ...describe(error) }, 'Cannot read a channel: check its id, and that the bot may view it');
      return undefined;
    }
  }

  async function presentOf(channel: string): Promise<string> {
    const lastOf = async (id: string) => (await page(id, { limit: '1' }))[0]?.id;
    const ids = [await lastOf(channel)];
    for (const { id, last_message_id } of (await threadsOf(channel, Infinity)).threads) {
      ids.push(last_message_id === undefined ? await unlessShut(id, lastOf(id)) : (last_message_id ?? undefined));
    }
    return newest(ids);
  }

  async function missedIn(channel: string, through: string): Promise<Missed> {
    const floorOf = (id: string) => newest([through, listener.bookmark(id)]);
    const messages: Missed['messages'] = [];
    // Whatever is older than the channel's last message was written before the threads are listed.
    const last = await read(await places.find(channel), floorOf(channel), messages);
    const { threads, complete } = await threadsOf(channel, SnowflakeUtil.timestampFrom(through));
    const unread = threads.filter(({ id, last_message_id: ref }) => !ref || byAge(ref, floorOf(id)) > 0).values();
    // The readers share one iterator, so each thread goes to the first that is free.
    const reader = async () => {
      for (const thread of unread)
        await unlessShut(thread.id, read(places.learn(thread), floorOf(thread.id), messages));
    };
    await Promise.all(Array.from({ length: THREADS_AT_ONCE }, reader));
    return { messages, ...(complete && { through: last }) };
  }

  return {
    /** Marks where a channel that was never listened to stands now, so that its past is never replayed. */
    async begin(channel: string): Promise<void> {
      if (listener.bookmark(throughMark(channel)) !== undefined) return;
      const present = listener.bookmark(channel) ?? (await unlessShut(channel, presentOf(channel)));
      if (present !== undefined) await listener.setBookmark(throughMark(channel), present);
    },
    async missed(channel: string): Promise<Missed> {
      const through = listener.bookmark(throughMark(channel));
      const missed = through === undefined ? undefined : await unlessShut(channel, missedIn(channel, through));
      return missed ?? { messages: [] };
    },
  };
}
