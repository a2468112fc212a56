import { EventEmitter } from 'node:events';

const EPOCH = 1_420_070_400_000n;

export type User = { id: string; username: string; global_name?: string; bot?: boolean };
export type Upload = { name: string; data: Uint8Array; type?: string };
export type Reaction = { emoji: string; user: string; burst: boolean };
export type Channel = { id: string; name: string; parent?: string; archivedAt?: number; locked?: boolean };
export type Webhook = { id: string; token: string; channel: string; name: string; avatar?: string; creator: User };
export type Permission = 'view' | 'send' | 'react' | 'attach' | 'threads' | 'webhooks';

/** A message as a test reads it. The object is live: later edits and reactions show on it. */
export type Seen = {
  id: string;
  channel: string;
  /** The name shown above the message. */
  author: string;
  authorId: string;
  /** `user` covers everyone but Banto, other bots too. */
  via: 'bot' | 'webhook' | 'command' | 'user';
  /** The URL or the uploaded data URI of a webhook's picture. */
  avatar?: string;
  content: string;
  files: (Upload & { text: string })[];
  /** The ids that were notified, and `everyone`. */
  pinged: string[];
  flags: number;
  silent: boolean;
  ephemeral: boolean;
  reactions: Reaction[];
  /** Each earlier content, oldest first. */
  edits: string[];
  deleted: boolean;
  /** Epoch milliseconds, with a fraction. */
  at: number;
  /** Fields laid over the message's wire form. */
  extra: Record<string, unknown>;
};

/** An error answer of the API. */
export class Refusal extends Error {
  status: number;
  code: number;
  constructor(status: number, code: number, message: string) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

export const now = () => performance.timeOrigin + performance.now();

/** A server's ids, channels and messages as JSON, without files or webhooks. */
export type Saved = Pick<World, 'guild' | 'main' | 'second' | 'users'> & { channels: Channel[]; messages: Seen[] };

export function save({ guild, main, second, users, channels, messages }: World): Saved {
  const kept = [...messages.values()].map((message) => ({ ...message, files: [], avatar: undefined }));
  return { guild, main, second, users, channels: [...channels.values()], messages: kept };
}

/** A world that goes on from a saved one. */
export function restore(saved: Saved): World {
  const byId = <T extends { id: string }>(all: T[]) => new Map(all.map((each) => [each.id, each]));
  const world = createWorld(BigInt(saved.messages.at(-1)?.id ?? 0));
  return { ...world, ...saved, channels: byId(saved.channels), messages: byId(saved.messages) };
}

/** Everything that the loopback Discord remembers. Its ids come after `last`. */
export function createWorld(last = 0n) {
  const snowflake = () => {
    const id = (BigInt(Date.now()) - EPOCH) << 22n;
    last = id > last ? id : last + 1n;
    return String(last);
  };
  const user = (username: string, bot = false): User => ({ id: snowflake(), username, bot });
  const guild = snowflake();
  const [main, second] = [snowflake(), snowflake()];
  return {
    snowflake,
    guild,
    main,
    second,
    origin: '',
    token: 'loopback.bot-token.made-up',
    users: {
      bot: user('Banto', true),
      owner: user('owner'),
      secondOwner: user('partner'),
      stranger: user('stranger'),
      otherBot: user('other-bot', true),
    },
    channels: new Map<string, Channel>([
      [main, { id: main, name: 'main' }],
      [second, { id: second, name: 'second' }],
    ]),
    messages: new Map<string, Seen>(),
    webhooks: new Map<string, Webhook>(),
    nonces: new Map<string, { message: Seen; at: number }>(),
    denied: new Set<Permission>(),
    commands: [] as { name: string; options?: { name: string; required?: boolean; autocomplete?: boolean }[] }[],
    typing: [] as { channel: string; at: number }[],
    /** `dispatch` carries gateway events; `change` fires when anything that a test may wait for has happened. */
    events: new EventEmitter().setMaxListeners(0),
  };
}

export type World = ReturnType<typeof createWorld>;

export function channelOf(world: World, id: string): Channel {
  const channel = world.channels.get(id);
  if (!channel) throw new Refusal(404, 10003, 'Unknown Channel');
  return channel;
}

export function messageOf(world: World, channel: string, id: string): Seen {
  channelOf(world, channel);
  const message = world.messages.get(id);
  if (!message || message.deleted || message.channel !== channel) throw new Refusal(404, 10008, 'Unknown Message');
  return message;
}

export function historyOf(world: World, channel: string): Seen[] {
  return [...world.messages.values()].filter((m) => m.channel === channel && !m.deleted && !m.ephemeral);
}

export function demand(world: World, permission: Permission) {
  if (world.denied.has('view')) throw new Refusal(403, 50001, 'Missing Access');
  if (world.denied.has(permission)) throw new Refusal(403, 50013, 'Missing Permissions');
}

export function invalid(why: string): never {
  throw new Refusal(400, 50035, `Invalid Form Body: ${why}`);
}
