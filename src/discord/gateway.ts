import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocketManager, WebSocketShardEvents, type SessionInfo } from '@discordjs/ws';
import { GatewayIntentBits, type GatewayDispatchPayload } from 'discord.js';
import type { SetupError } from '../core/setup-error.ts';
import type { Log } from '../host/ports/log.ts';
import type { Api } from './api.ts';
import { describe, isRefusal } from './errors.ts';
import { badToken, closeFault } from './setup.ts';

const { Guilds, GuildMessages, GuildMessageReactions, MessageContent } = GatewayIntentBits;

/** A connection that lasted this long was sound, and the next drop starts a new back-off. */
const SOUND_MS = 30_000;

type Options = {
  api: Api;
  token: string;
  log: Log;
  onEvent: (event: GatewayDispatchPayload) => void;
  onDown: () => void;
  onFatal: (error: SetupError) => void;
};

/** The gateway as a stream of raw events, which stays connected until the API's signal aborts. Nothing is cached. */
export function createGateway({ api, token, log, onEvent, onDown, onFatal }: Options) {
  let session: SessionInfo | null = null;
  let drops = 0;
  let upSince = Infinity;
  let dropped = false;
  let greeted = false;

  const manager = new WebSocketManager({
    token,
    rest: api.rest,
    intents: Guilds | GuildMessages | GuildMessageReactions | MessageContent,
    shardCount: 1,
    shardIds: [0],
    updateSessionInfo: (_, info) => void (session = info),
    // The library reconnects every half second, even once destroyed, but asks for the session first: so it waits here.
    async retrieveSessionInfo() {
      if (dropped) await beforeReconnecting().catch(() => {});
      return api.signal.aborted ? new Promise<never>(() => {}) : session;
    },
  });

  async function beforeReconnecting() {
    dropped = false;
    drops = Date.now() - upSince > SOUND_MS ? 0 : drops + 1;
    upSince = Infinity;
    if (drops > 1) await api.backOff(drops);
    if (!session) await mayIdentify();
  }

  /**
   * Discord resets the token of a bot that uses up its day's identifies. Once half are gone, the rest are spread
   * over what is left of the day. Discord keeps the count, so this slows a crash loop too.
   */
  async function mayIdentify() {
    for (let failures = 1; ; failures++) {
      try {
        const { total, remaining, reset_after } = (await manager.fetchGatewayInformation(true)).session_start_limit;
        if (!(remaining < total / 2)) return;
        const wait = Math.ceil(reset_after / Math.max(remaining, 1));
        log.warn(
          { remaining, wait },
          'Banto has connected to Discord very often today, and waits before it does again',
        );
        onDown();
        await api.pause(wait);
        if (remaining > 0) return;
      } catch (error) {
        if (isRefusal(error) && error.status === 401) onFatal(badToken());
        api.signal.throwIfAborted();
        log.warn({ failures, ...describe(error) }, 'Discord is unreachable');
        onDown();
        await api.backOff(failures);
      }
    }
  }

  /** A socket that is destroyed while it dials throws its errors uncaught, so that one is closed once it answers. */
  async function close() {
    if (greeted) await Promise.race([manager.destroy(), sleep(1000, undefined, { ref: false })]);
  }

  manager.on(WebSocketShardEvents.Hello, () => {
    greeted = true;
    if (api.signal.aborted) setImmediate(() => void api.bestEffort('leave the gateway', close()));
  });
  manager.on(WebSocketShardEvents.Dispatch, ({ data }) => {
    upSince = Math.min(upSince, Date.now());
    if (!api.signal.aborted) onEvent(data as GatewayDispatchPayload);
  });
  manager.on(WebSocketShardEvents.Closed, ({ code }) => {
    dropped = true;
    greeted = false;
    const fault = closeFault(code);
    if (fault) onFatal(fault);
    else onDown();
  });
  // A dead connection takes 30 s to close, and this line is the only sign that the library has given up on it.
  manager.on(WebSocketShardEvents.Debug, ({ message }) => {
    if (message.includes('Reason: Zombie connection')) onDown();
  });
  manager.on(WebSocketShardEvents.Error, ({ error }) => log.warn(describe(error), 'The gateway failed'));

  return {
    async open() {
      await mayIdentify();
      api.signal.throwIfAborted();
      // This rejects at the first error, while the library goes on reconnecting.
      manager.connect().catch(onDown);
    },
    close,
  };
}
