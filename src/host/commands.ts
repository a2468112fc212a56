import type { Message } from '../cards/message.ts';
import { commandFailed } from '../cards/render.ts';
import type { Whence } from '../core/input.ts';
import type { Host } from './host.ts';
import { outbound } from './outbound.ts';
import type { Command, Context } from './ports/command.ts';
import type { CommandSpec } from './ports/surface.ts';

const SUGGESTIONS = 25;

export type Commands = ReturnType<typeof offerCommands>;

/** The slash commands, as every surface lists, completes and runs them. */
export function offerCommands(host: Host, commands: readonly Command[]) {
  const find = (name: string) => commands.find((command) => command.name === name);

  async function answer(key: string, whence: Whence, name: string, options: Record<string, string>): Promise<Message> {
    const { lang } = host.config();
    const context: Context = {
      state: host.state(),
      now: host.now(),
      lang,
      whence,
      submit: (input) => host.submit(input, `command:${key}`),
      memory: (agent) => host.workspace.memory(agent),
      rawReply: async (raw) => (await host.raw.read(raw))?.reply,
      commands,
    };
    try {
      const command = find(name);
      if (!command) throw new Error(`There is no /${name}`);
      return await command.run(context, options);
    } catch (error) {
      host.log.error({ command: name, err: error }, 'A command failed');
      return { text: commandFailed(lang, String(error)) };
    }
  }

  return {
    specs: commands.map(({ name, description, options }): CommandSpec => ({
      name,
      description,
      options: options.map(({ suggest, required = false, ...option }) => ({
        ...option,
        required,
        suggests: suggest !== undefined,
      })),
    })),
    run: async (...use: Parameters<typeof answer>) => outbound(host, await answer(...use)),
    suggest: (command: string, option: string, typed: string): string[] =>
      (
        find(command)
          ?.options.find(({ name }) => name === option)
          ?.suggest?.(host.state()) ?? []
      )
        .filter((value) => value.toLowerCase().includes(typed.toLowerCase()))
        .slice(0, SUGGESTIONS)
        .map(host.redact),
  };
}
