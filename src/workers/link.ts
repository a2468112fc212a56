import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { Redis, type RedisOptions } from 'ioredis';
import { SetupError } from '../core/setup-error.ts';
import type { Log } from '../host/ports/log.ts';
import type { RedisAddress } from '../host/ports/workers.ts';
import { type Message, parseMessage } from './wire.ts';

/** How often workers speak, and connections are tried and tested. */
export const BEAT_MS = 1000;

/** What every key and channel starts with. */
export const PREFIX = 'banto';

/** A connection that keeps trying. Its faults are for the link to report. */
export function connect({ url, ca }: RedisAddress, options: RedisOptions = {}): Redis {
  const { protocol, hostname } = new URL(url);
  const servername = isIP(hostname.replace(/^\[|\]$/g, '')) ? undefined : hostname;
  return new Redis(url, {
    ...(protocol === 'rediss:' && { tls: { servername, ca: ca === undefined ? undefined : readAuthority(ca) } }),
    retryStrategy: () => BEAT_MS,
    maxRetriesPerRequest: null,
    keepAlive: 10_000,
    ...(options as object),
  }).on('error', () => {});
}

function readAuthority(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    throw new SetupError(`.env: BANTO_REDIS_CA cannot be read (${String(error)}). Give the path of a PEM file.`);
  }
}

/** Messages through Redis, none of which is stored or sure to arrive. */
export type Link = {
  /** For commands. They fail at once while Redis is away. */
  client: Redis;
  /** The first attempt to connect: nothing, or why it failed. */
  first: Promise<Error | undefined>;
  connected(): boolean;
  send(to: string, message: Message): Promise<void>;
  /** Until the returned function is called. */
  listen(listener: (message: Message) => void): () => void;
  close(): void;
};

/** Connects, and hears what is sent to any of `names`. */
export function openLink(address: RedisAddress, names: string[], log: Log): Link {
  // After a machine has slept, its connections can be dead without having been closed.
  const options = { enableOfflineQueue: false, maxRetriesPerRequest: 0, socketTimeout: 20_000 };
  const [client, subscriber] = [connect(address, options), connect(address, { ...options, autoResubscribe: false })];
  // Channels are common to all the databases of a server.
  const channelOf = (name: string) => `${PREFIX}:${client.options.db ?? 0}:${name}`;
  const listeners = new Set<(message: Message) => void>();
  const first = Promise.withResolvers<Error | undefined>();
  let subscribed = false;
  let unanswered = 0;
  let complaint: string | undefined;

  function complain(error: Error): void {
    first.resolve(error);
    const why = error.message || String((error as NodeJS.ErrnoException).code);
    if (why !== complaint) log.warn({ why }, 'Redis cannot be used; trying again');
    complaint = why;
  }

  function onSubscribed(): void {
    subscribed = true;
    unanswered = 0;
    complaint = undefined;
    first.resolve(undefined);
    log.info({}, 'Connected to Redis');
  }

  function onClosed(): void {
    subscribed = false;
    // A tunnel or proxy with nothing behind it closes the connection, and no error says so.
    if (complaint === undefined)
      complain(Object.assign(new Error('The connection was closed'), { code: 'ECONNRESET' }));
  }

  subscriber.on('error', complain).on('close', onClosed);
  subscriber.on('ready', () => void subscriber.subscribe(...names.map(channelOf)).then(onSubscribed, complain));
  subscriber.on('message', (_channel: string, text: string) => {
    const message = parseMessage(text);
    if (message) listeners.forEach((listener) => listener(message));
    else log.warn({}, 'A message was ignored: it is malformed, or from another version of Banto');
  });
  const probe = setInterval(() => {
    unanswered++;
    subscriber.ping().then(
      () => (unanswered = 0),
      () => {},
    );
  }, BEAT_MS);

  return {
    client,
    first: first.promise,
    connected: () => subscribed && unanswered <= 2 && client.status === 'ready',
    async send(to, message) {
      await client.publish(channelOf(to), JSON.stringify(message)).catch(() => {});
    },
    listen(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    close() {
      clearInterval(probe);
      subscriber.off('close', onClosed);
      for (const connection of [client, subscriber]) connection.disconnect();
    },
  };
}
