import { randomUUID } from 'node:crypto';
import type { Request, Route } from './http.ts';
import { addMessage, editMessage, shown } from './messages.ts';
import { dispatch, wireChannel, wireMessage } from './wire.ts';
import { channelOf, invalid, now, Refusal, type Seen, type World } from './world.ts';

/** One use of a slash command. `messages` is live: follow-ups join it as they come. */
export type Use = {
  channel: string;
  startedAt: number;
  /** Milliseconds until the first callback, deferring included. */
  latency?: number;
  deferred: boolean;
  messages: Seen[];
  choices?: string[];
};

export type Asking = { user?: string; channel?: string };

function checkCommand({ name, description, options = [] }) {
  if (!/^[-_\p{Ll}\p{Lo}\p{N}]{1,32}$/u.test(name)) invalid(`${name} is not a command name`);
  if (!description || description.length > 100) invalid(`the description of ${name} is not 1 to 100 characters`);
  if (options.some((option, index) => option.required && index > 0 && !options[index - 1].required)) {
    invalid(`a required option of ${name} follows an optional one`);
  }
  options.forEach(checkCommand);
}

/** Slash commands: their registration, their uses and the answers to those. */
export function createInteractions(world: World) {
  const uses = new Map<string, Use>();
  const { bot } = world.users;

  function begin(type: 2 | 4, name: string, options: { name: string }[], asking: Asking): Use {
    const command = world.commands.find((known) => known.name === name);
    if (!command) throw new Error(`/${name} is not registered`);
    const unknown = options.find((option) => !command.options?.some((known) => known.name === option.name));
    if (unknown) throw new Error(`/${name} has no option ${unknown.name}`);
    const { user = world.users.owner.id, channel = world.main } = asking;
    const token = `interaction-token-${randomUUID()}`;
    const use: Use = { channel, startedAt: now(), deferred: false, messages: [] };
    uses.set(token, use);
    dispatch(world, 'INTERACTION_CREATE', {
      id: world.snowflake(),
      application_id: bot.id,
      type,
      token,
      channel_id: channel,
      channel: wireChannel(world, channelOf(world, channel)),
      member: { user: Object.values(world.users).find(({ id }) => id === user), roles: [] },
      data: { id: world.snowflake(), type: 1, name, ...(options.length > 0 && { options }) },
    });
    return use;
  }

  function show(use: Use, request: Pick<Request, 'body' | 'files'>) {
    const draft = { channel: use.channel, author: bot.username, authorId: bot.id, ...shown(request) };
    const message = addMessage(world, { ...draft, via: 'command' });
    use.messages.push(message);
    return wireMessage(world, message);
  }

  function callback({ body, files }: Request, _id: string, token: string) {
    const use = uses.get(token);
    if (use?.latency !== undefined) throw new Refusal(400, 40060, 'Interaction has already been acknowledged');
    if (!use || now() - use.startedAt > 3000) throw new Refusal(404, 10062, 'Unknown interaction');
    if (body.type === 4) show(use, { body: body.data, files });
    if (body.type === 8) {
      const values: string[] = body.data.choices.map((choice) => choice.value);
      if (values.length > 25 || values.some((value) => !value || value.length > 100)) invalid('choices');
      use.choices = values;
    }
    use.deferred = body.type === 5;
    use.latency = now() - use.startedAt;
  }

  function answered(token: string) {
    const use = uses.get(token);
    if (use?.latency === undefined) throw new Refusal(404, 10015, 'Unknown Webhook');
    return use;
  }

  const routes: Route[] = [
    [
      'PUT',
      '/applications/{application_id}/guilds/{guild_id}/commands',
      ({ body }) => {
        body.forEach(checkCommand);
        world.commands = body;
        return body;
      },
    ],
    ['POST', '/interactions/{interaction_id}/{interaction_token}/callback', callback],
    [
      'PATCH',
      '/webhooks/{webhook_id}/{webhook_token}/messages/@original',
      (request, _, token) => {
        const use = answered(token);
        return use.messages[0] ? editMessage(world, use.messages[0], request) : show(use, request);
      },
    ],
    [
      'POST',
      '/webhooks/{webhook_id}/{webhook_token}',
      (request, _, token) => show(answered(token), request),
      (id) => id === bot.id,
    ],
  ];
  return { routes, begin };
}
