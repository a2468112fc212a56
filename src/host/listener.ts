import { commandFailed, refusal } from '../cards/render.ts';
import type { Whence } from '../core/input.ts';
import { openCards, postWithRef } from '../core/post/outbox.ts';
import type { Host } from './host.ts';
import { takeIn } from './intake.ts';
import { outbound } from './outbound.ts';
import type { Command, Context } from './ports/command.ts';
import type { Invocation, Listener } from './ports/surface.ts';

const SUGGESTIONS = 25;

/** Turns what a surface hears into inputs. */
export function createListener(host: Host, commands: readonly Command[]): Listener {
  const main = host.config().discord.channelId;
  const submit = async (...given: Parameters<Host['submit']>) => {
    await host.submit(...given);
  };

  const whenceOf = (user: string, channel: string, parent?: string): Whence => ({
    user,
    channel: channel === main ? undefined : channel,
    parent,
  });

  async function run({ key, name, options, user, channel, parent }: Invocation) {
    const { lang } = host.config();
    const context: Context = {
      state: host.state(),
      now: host.now(),
      lang,
      whence: whenceOf(user, channel, parent),
      submit: (input) => host.submit(input, `command:${key}`),
      memory: (agent) => host.workspace.memory(agent),
      rawReply: async (raw) => (await host.raw.read(raw))?.reply,
      commands,
    };
    try {
      const command = commands.find((each) => each.name === name);
      if (!command) throw new Error(`There is no /${name}`);
      return await command.run(context, options);
    } catch (error) {
      host.log.error({ command: name, err: error }, 'A command failed');
      return { text: commandFailed(lang, String(error)) };
    }
  }

  return {
    async message(message) {
      const { ref, channel, parent, user, text, replyTo, forwarded } = message;
      const heard = {
        ...whenceOf(user.id, channel, parent),
        ref,
        bookmark: channel,
        name: user.name,
        text,
        replyTo,
        forwarded,
      };
      if (message.files.length > 0) host.surface.acknowledge(channel, ref, 'heard');
      const facts = await host.submit({ type: 'heard', ...heard, ...(await takeIn(host, message)) }, `message:${ref}`);
      if (message.files.length === 0 && facts.length > 0) host.surface.acknowledge(channel, ref, 'heard');
    },
    answered: (ref, answers) => submit({ type: 'answered', ref, answers }),
    deleted: (ref) => submit({ type: 'deleted', ref }),
    link: (link) => submit({ type: 'linked', link }),
    bookmark: (name) => host.state().bookmarks.get(name),
    setBookmark: (name, value) => submit({ type: 'bookmarked', name, value }),
    openCards: () => openCards(host.state()).flatMap(({ shown }) => shown?.refs.at(-1) ?? []),
    knows: (ref) => postWithRef(host.state(), ref) !== undefined,
    channels: () => [...new Set([main, ...host.state().settings.agents.flatMap(({ channel }) => channel ?? [])])],
    commands: commands.map(({ name, description, options }) => ({
      name,
      description,
      options: options.map((option) => ({
        name: option.name,
        description: option.description,
        required: option.required === true,
        suggests: option.suggest !== undefined,
      })),
    })),
    command: async (invocation) => outbound(host, await run(invocation)),
    suggest(command, option, typed) {
      const values =
        commands
          .find(({ name }) => name === command)
          ?.options.find(({ name }) => name === option)
          ?.suggest?.(host.state()) ?? [];
      return values
        .filter((value) => value.toLowerCase().includes(typed.toLowerCase()))
        .slice(0, SUGGESTIONS)
        .map(host.redact);
    },
    refusal: refusal(host.config().lang),
  };
}
