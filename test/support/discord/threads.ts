import type { Route } from './http.ts';
import { dispatch, wireChannel } from './wire.ts';
import { channelOf, demand, invalid, messageOf, Refusal, type Channel, type World } from './world.ts';

/** Smaller than a caller asks for, as Discord's pages may be. */
const ARCHIVE_PAGE = 5;

export function addThread(world: World, parent: string, name: string, id = world.snowflake()): Channel {
  if (channelOf(world, parent).parent) throw new Refusal(400, 50024, 'Cannot execute action on this channel type');
  if (world.channels.has(id)) throw new Refusal(400, 160004, 'A thread has already been created for this message');
  if (!name.trim() || name.length > 100) invalid('a thread name is 1 to 100 characters');
  const thread = { id, name, parent };
  world.channels.set(id, thread);
  dispatch(world, 'THREAD_CREATE', { ...wireChannel(world, thread), newly_created: true });
  return thread;
}

export function activeThreads(world: World) {
  const active = [...world.channels.values()].filter((channel) => channel.parent && channel.archivedAt === undefined);
  return active.map((thread) => wireChannel(world, thread));
}

export function threadRoutes(world: World): Route[] {
  return [
    [
      'GET',
      '/channels/{channel_id}',
      (_, id) => {
        demand(world, 'view');
        return wireChannel(world, channelOf(world, id));
      },
    ],
    [
      'PATCH',
      '/channels/{channel_id}',
      ({ body }, id) => {
        const thread = channelOf(world, id);
        if (thread.locked) throw new Refusal(403, 160005, 'Thread is locked');
        if (body.archived !== undefined) thread.archivedAt = body.archived ? Date.now() : undefined;
        dispatch(world, 'THREAD_UPDATE', wireChannel(world, thread));
        return wireChannel(world, thread);
      },
    ],
    [
      'POST',
      '/channels/{channel_id}/messages/{message_id}/threads',
      ({ body }, channel, id) => {
        demand(world, 'threads');
        return wireChannel(world, addThread(world, channel, body.name, messageOf(world, channel, id).id));
      },
    ],
    ['GET', '/guilds/{guild_id}/threads/active', () => ({ threads: activeThreads(world), members: [] })],
    [
      'GET',
      '/channels/{channel_id}/threads/archived/public',
      ({ query }, parent) => {
        const before = query.has('before') ? Date.parse(query.get('before')!) : Infinity;
        const all = [...world.channels.values()]
          .filter((thread) => thread.parent === parent && thread.archivedAt !== undefined && thread.archivedAt < before)
          .sort((a, b) => b.archivedAt! - a.archivedAt!);
        const threads = all.slice(0, ARCHIVE_PAGE).map((thread) => wireChannel(world, thread));
        return { threads, members: [], has_more: all.length > ARCHIVE_PAGE };
      },
    ],
  ];
}
