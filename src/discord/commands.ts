import {
  ApplicationCommandOptionType,
  InteractionResponseType as Response,
  InteractionType,
  MessageFlags,
  RESTJSONErrorCodes,
  Routes,
  type APIInteraction,
} from 'discord.js';
import type { Message } from '../cards/message.ts';
import type { CommandSpec, CommandUse, Outbound } from '../host/ports/surface.ts';
import type { Context } from './context.ts';
import { describe, hasCode } from './errors.ts';
import { evenWithoutFiles } from './outbound/once.ts';
import { payloadOf, render, type Part } from './text/render.ts';
import { clip } from './text/split.ts';

/** Discord wants a first answer within three seconds, the network included. */
const DEFER_MS = 1200;

type Option = { name: string; value?: unknown; focused?: boolean };

function described({ name, description }: Pick<CommandSpec, 'name' | 'description'>) {
  return { name, description: clip(description.en, 100), description_localizations: { ja: clip(description.ja, 100) } };
}

/** Replaces the bot's slash commands in the server with the runtime's. */
export async function registerCommands({ api, listener, self }: Context): Promise<void> {
  const body = listener.commands.map((command) => ({
    ...described(command),
    options: command.options
      .toSorted((a, b) => Number(b.required) - Number(a.required))
      .map((option) => ({
        ...described(option),
        type: ApplicationCommandOptionType.String,
        required: option.required,
        autocomplete: option.suggests,
      })),
  }));
  await api.call('PUT', Routes.applicationGuildCommands(self.application, self.guild), { body });
}

async function respond({ api }: Context, { id, token }: APIInteraction, type: Response, data?: object) {
  try {
    await api.call('POST', Routes.interactionCallback(id, token), { body: { type, data }, auth: false, tries: 3 });
  } catch (error) {
    // An earlier try went through after all.
    if (!hasCode(error, RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged)) throw error;
  }
}

function shown(part: Part, flags: number = MessageFlags.SuppressEmbeds) {
  const { body, files } = payloadOf(part);
  return { body: { ...body, flags }, files, auth: false };
}

async function run(context: Context, interaction: APIInteraction, use: CommandUse) {
  const { api, listener, log, self } = context;
  const answer = listener.command(use).catch((error: unknown): Outbound<Message> => {
    log.error({ command: use.name, ...describe(error) }, 'A command failed');
    return { text: `⚠️ /${use.name}`, files: [] };
  });
  const quick = await Promise.race([answer, api.pause(DEFER_MS)]);
  const early = quick && render(quick);
  // An upload could outlast the three seconds.
  const direct = early?.[0]?.files.length === 0 ? early[0] : undefined;
  if (direct) await respond(context, interaction, Response.ChannelMessageWithSource, shown(direct).body);
  else await respond(context, interaction, Response.DeferredChannelMessageWithSource);

  const [first, ...rest] = early ?? render(await answer);
  const { token } = interaction;
  if (first && !direct) {
    const original = `${Routes.webhook(self.application, token)}/messages/@original` as const;
    await evenWithoutFiles(first, (part) => api.call('PATCH', original, { ...shown(part), tries: 5 }));
  }
  for (const next of rest) {
    const route = Routes.webhook(self.application, token);
    await evenWithoutFiles(next, (part) => api.call('POST', route, { ...shown(part), tries: 1 }));
  }
}

/** Answers a slash command or its autocomplete at once, apart from every queue. */
export async function answerInteraction(context: Context, interaction: APIInteraction): Promise<void> {
  const { listener, main, owners, places } = context;
  const { type } = interaction;
  if (type !== InteractionType.ApplicationCommand && type !== InteractionType.ApplicationCommandAutocomplete) return;
  const { name, options = [] }: { name: string; options?: Option[] } = interaction.data;
  const user = (interaction.member?.user ?? interaction.user)?.id ?? '';
  const allowed = owners.includes(user);

  if (type === InteractionType.ApplicationCommandAutocomplete) {
    const typing = options.find((option) => option.focused);
    const values = allowed && typing ? listener.suggest(name, typing.name, String(typing.value)) : [];
    const fitting = values.filter((value) => value && value.length <= 100).slice(0, 25);
    const choices = fitting.map((value) => ({ name: value, value }));
    return respond(context, interaction, Response.ApplicationCommandAutocompleteResult, { choices });
  }
  if (!allowed) {
    const { body } = shown({ body: listener.refusal, files: [], mentions: [] }, MessageFlags.Ephemeral);
    return respond(context, interaction, Response.ChannelMessageWithSource, body);
  }
  const place = interaction.channel ? places.learn(interaction.channel) : { channel: interaction.channel_id ?? main };
  const values = Object.fromEntries(options.map((option) => [option.name, String(option.value)]));
  return run(context, interaction, { key: interaction.id, name, options: values, user, ...place });
}
