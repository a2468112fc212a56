import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { createFaults } from './faults.ts';
import { createGateway } from './gateway.ts';
import { createGuild } from './guild.ts';
import { createHttp, type Route } from './http.ts';
import { createInteractions, type Asking } from './interactions.ts';
import { messageRoutes } from './messages.ts';
import { createPeople } from './people.ts';
import { reactionRoutes } from './reactions.ts';
import { threadRoutes } from './threads.ts';
import { webhookRoutes } from './webhooks.ts';
import { createWorld, restore, save, type Saved, type Seen } from './world.ts';

export type { Seen };
export type Discord = Awaited<ReturnType<typeof startDiscord>>;

/** Starts a strict loopback Discord with one server in it. Its state outlasts any number of bots. */
export async function startDiscord({ heartbeatMs = 41_250, timeoutMs = 30_000, saved }: Options = {}) {
  const world = saved ? restore(saved) : createWorld();
  const faults = createFaults();
  const gateway = createGateway(world, heartbeatMs);
  const interactions = createInteractions(world);
  const guild = createGuild(world);
  const routes: Route[] = [
    ...guild.routes,
    ...messageRoutes(world),
    ...interactions.routes,
    ...webhookRoutes(world),
    ...reactionRoutes(world),
    ...threadRoutes(world),
    ...gateway.routes,
    ['GET', '/attachments/{message}/{index}', (_, id, index) => world.messages.get(id)!.files[Number(index)].data],
  ];
  const { server, requests, violations } = createHttp(world, routes, faults);
  gateway.attach(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  world.origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const url = `${world.origin}/api`;
  const { bot, owner, secondOwner, stranger, otherBot } = world.users;
  const messages = (channel?: string) =>
    [...world.messages.values()].filter((message) => !message.deleted && (!channel || message.channel === channel));

  /** Resolves with the first truthy result of `check`, which runs now and after every change. */
  function until<T>(check: () => T, timeout = timeoutMs): Promise<NonNullable<T>> {
    const late = new Error('The loopback Discord waited in vain');
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        world.events.off('change', look);
        const lines = messages().map(({ author, content }) => `${author}: ${content.slice(0, 200)}`);
        late.message += ` for ${String(check)}\n${[...lines.slice(-15), ...violations].join('\n')}`;
        reject(late);
      }, timeout);
      function look() {
        const found = check();
        if (!found) return;
        clearTimeout(timer);
        world.events.off('change', look);
        resolve(found);
      }
      world.events.on('change', look);
      look();
    });
  }

  const ready = () => until(() => gateway.controls.connected() && world.commands.length > 0);

  return {
    url,
    token: world.token,
    ids: {
      guild: world.guild,
      channel: world.main,
      secondChannel: world.second,
      bot: bot.id,
      owner: owner.id,
      secondOwner: secondOwner.id,
      stranger: stranger.id,
      otherBot: otherBot.id,
    },
    /** The variables that point Banto here, with one owner. */
    env: {
      DISCORD_API_URL: url,
      DISCORD_TOKEN: world.token,
      DISCORD_CHANNEL_ID: world.main,
      DISCORD_OWNER_IDS: owner.id,
    },
    ...createPeople(world),
    setup: guild.setup,
    faults: faults.inject,
    gateway: gateway.controls,
    save: () => save(world),
    expireNonces: () => world.nonces.clear(),

    /** Every message that still exists, oldest first. */
    messages,
    /** Those of them that Banto wrote, as the bot or as an agent. */
    posts: (channel?: string) => messages(channel).filter((message) => message.via !== 'user'),
    threads: () => [...world.channels.values()].filter((channel) => channel.parent),
    webhooks: () => [...world.webhooks.values()],
    commands: () => world.commands,
    typing: world.typing,
    requests,
    /** Requests that broke a rule of the API. Injected faults, and things that are gone or denied, don't count. */
    violations,

    until,
    /** Resolves once a bot is on the gateway and commands are registered. */
    ready,
    /** The first post of Banto's, past or future, that contains the text, matches the pattern or passes the test. */
    waitFor(wanted: string | RegExp | ((message: Seen) => unknown), { after, timeout }: Waiting = {}) {
      const test = (message: Seen) => {
        if (message.via === 'user' || (after && message.at <= after.at)) return false;
        if (typeof wanted === 'function') return wanted(message);
        return typeof wanted === 'string' ? message.content.includes(wanted) : wanted.test(message.content);
      };
      return until(
        Object.assign(() => messages().find(test), { toString: () => String(wanted) }),
        timeout,
      );
    },
    /** Uses a slash command and waits for the first message of its answer. */
    async command(name: string, options: Record<string, string> = {}, asking: Asking = {}) {
      await ready();
      const given = Object.entries(options).map(([option, value]) => ({ type: 3, name: option, value }));
      const use = interactions.begin(2, name, given, asking);
      const { content, files, ephemeral } = await until(() => use.latency !== undefined && use.messages[0]);
      return { content, files, ephemeral, latency: use.latency!, deferred: use.deferred, messages: use.messages };
    },
    /** Types into an option and waits for the suggestions. */
    async autocomplete(name: string, option: string, typed: string, asking: Asking = {}) {
      await ready();
      const focused = { type: 3, name: option, value: typed, focused: true };
      const use = interactions.begin(4, name, [focused], asking);
      return { choices: await until(() => use.choices), latency: use.latency! };
    },

    async close() {
      gateway.controls.drop({ resume: false });
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}

type Options = { heartbeatMs?: number; timeoutMs?: number; saved?: Saved };
type Waiting = { after?: Seen; timeout?: number };
