import {
  GatewayDispatchEvents as Events,
  type GatewayDispatchPayload,
  type GatewayReadyDispatchData,
} from 'discord.js';
import { SetupError } from '../core/setup-error.ts';
import type { Log } from '../host/ports/log.ts';
import type { Listener, Surface } from '../host/ports/surface.ts';
import { createApi } from './api.ts';
import { answerInteraction, registerCommands } from './commands.ts';
import type { Context } from './context.ts';
import { describe } from './errors.ts';
import { createFlights } from './flights.ts';
import { createGateway } from './gateway.ts';
import { createInbox } from './inbound/inbox.ts';
import { createCourtesies } from './outbound/courtesies.ts';
import { createDeliverer } from './outbound/deliver.ts';
import { createWebhooks } from './outbound/webhooks.ts';
import { createPlaces } from './places.ts';
import { badToken, channelFault, findGuild } from './setup.ts';

export type DiscordOptions = {
  token: string;
  channelId: string;
  owners: string[];
  /** discord.js's `rest.api`, without a version. */
  apiUrl?: string;
  listener: Listener;
  log: Log;
  /** Called at most once. The surface does nothing more, and its deliveries wait until it is closed. */
  onFatal(error: SetupError): void;
};

/** Opens Discord as a surface. It connects, and stays connected, in the background. */
export function connectDiscord(options: DiscordOptions): Surface {
  const { token, channelId: main, owners, apiUrl, listener, log } = options;
  const stop = new AbortController();
  const connected = Promise.withResolvers<void>();
  const closed = Promise.withResolvers<void>();

  const api = createApi({ token, apiUrl, log, signal: stop.signal, onUnauthorized: () => fail(badToken()) });
  const self = { user: '', application: '', guild: '' };
  const places = createPlaces(api, main);
  const flights = createFlights(api, listener);
  const context: Context = { api, listener, log, main, owners, places, flights, self, fail };
  const inbox = createInbox(context);
  const webhooks = createWebhooks(context);
  const deliver = createDeliverer(context, { webhooks, connected: connected.promise, onFound: inbox.recheck });
  const gateway = createGateway({ api, token, log, onEvent, onDown: inbox.down, onFatal: fail });

  async function halt() {
    if (stop.signal.aborted) return;
    stop.abort(new Error('The connection to Discord is closed'));
    connected.resolve();
    await api.bestEffort('leave the gateway', gateway.close());
  }

  function fail(error: SetupError) {
    if (stop.signal.aborted) return;
    void halt();
    options.onFatal(error);
  }

  function onReady({ user, application, guilds }: GatewayReadyDispatchData) {
    if (self.user) return;
    self.user = user.id;
    self.application = application?.id ?? user.id;
    self.guild ||= guilds[0]?.id ?? '';
    connected.resolve();
    void api.bestEffort('register the slash commands', registerCommands(context));
    // Listing now spares the first reply a round trip, and shows a missing permission at the start.
    webhooks.list(main).catch((error: unknown) => {
      const fault = channelFault(error, main, 'Manage Webhooks');
      if (fault) fail(fault);
    });
  }

  function onEvent(event: GatewayDispatchPayload) {
    const { t, d } = event;
    try {
      if (t === Events.Ready) onReady(d);
      else if (t === Events.ThreadCreate || t === Events.ThreadUpdate) places.learn(d);
      else if (t === Events.GuildCreate) [...(d.channels ?? []), ...(d.threads ?? [])].forEach(places.learn);
      else if (t === Events.InteractionCreate) void api.bestEffort('answer a command', answerInteraction(context, d));
      inbox.onEvent(event);
    } catch (error) {
      log.error({ event: t, ...describe(error) }, 'Could not read an event from Discord');
    }
  }

  async function start() {
    void inbox.starting();
    for (let failures = 1; !stop.signal.aborted; failures++) {
      try {
        self.guild = (await findGuild(api, main, inbox.down)) ?? '';
        await inbox.prepare();
        return await gateway.open();
      } catch (error) {
        if (error instanceof SetupError) fail(error);
        stop.signal.throwIfAborted();
        log.error(describe(error), 'Could not connect to Discord');
        inbox.down();
        await api.backOff(failures);
      }
    }
  }

  void api.bestEffort('connect to Discord', start());
  return {
    ...createCourtesies(context),
    deliver: (delivery) =>
      deliver(delivery).catch(async (error: unknown) => {
        await closed.promise;
        throw error;
      }),
    async close() {
      closed.resolve();
      await halt();
    },
  };
}
