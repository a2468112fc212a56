import { refusal } from '../cards/render.ts';
import type { Whence } from '../core/input.ts';
import { openCards, postWithRef } from '../core/post/outbox.ts';
import type { Commands } from './commands.ts';
import type { Host } from './host.ts';
import { takeIn } from './intake.ts';
import type { Listener } from './ports/surface.ts';

/** Turns what a remote surface hears into inputs. */
export function createListener(host: Host, commands: Commands): Listener {
  const main = host.config().discord?.channelId;
  const submit = async (...given: Parameters<Host['submit']>) => {
    await host.submit(...given);
  };
  const whenceOf = (user: string, channel: string, parent?: string): Whence => ({
    user,
    channel: channel === main ? undefined : channel,
    parent,
  });

  return {
    async message(message) {
      const { ref, channel, parent, user, text, replyTo, forwarded, files } = message;
      const heard = {
        ...whenceOf(user.id, channel, parent),
        at: { channel, ref },
        name: user.name,
        text,
        replyTo,
        forwarded,
      };
      // Files take a while to fetch. Otherwise the turn gets its start first.
      if (files.length > 0) host.surface.acknowledge(channel, ref, 'heard');
      const facts = await host.submit({ type: 'heard', ...heard, ...(await takeIn(host, message)) }, `message:${ref}`);
      if (files.length === 0 && facts.length > 0) host.surface.acknowledge(channel, ref, 'heard');
    },
    answered: (ref, answers) => submit({ type: 'answered', ref, answers }),
    deleted: (ref) => submit({ type: 'deleted', ref }),
    link: (link) => submit({ type: 'linked', link }),
    bookmark: (name) => host.state().bookmarks.get(name),
    setBookmark: (name, value) => submit({ type: 'bookmarked', name, value }),
    openCards: () => openCards(host.state()).flatMap(({ shown }) => shown?.refs.at(-1) ?? []),
    knows: (ref) => postWithRef(host.state(), ref) !== undefined,
    channels: () => [
      ...new Set([main, ...host.state().settings.agents.map(({ channel }) => channel)].flatMap((id) => id ?? [])),
    ],
    commands: commands.specs,
    command: ({ key, name, options, user, channel, parent }) =>
      commands.run(key, whenceOf(user, channel, parent), name, options),
    suggest: commands.suggest,
    refusal: refusal(host.config().lang),
  };
}
