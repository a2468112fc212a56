import { historyOf, type Channel, type Seen, type Webhook, type World } from './world.ts';

const iso = (at: number) => new Date(at).toISOString();

/** A channel or thread as the API shows it. */
export function wireChannel(world: World, channel: Channel) {
  const common = {
    id: channel.id,
    guild_id: world.guild,
    name: channel.name,
    last_message_id: historyOf(world, channel.id).at(-1)?.id ?? null,
  };
  // A text channel's parent is its category, which is easily mistaken for a thread's.
  if (!channel.parent) return { ...common, type: 0, parent_id: world.guild, permission_overwrites: [] };
  const thread_metadata = {
    archived: channel.archivedAt !== undefined,
    locked: channel.locked ?? false,
    auto_archive_duration: 1440,
    archive_timestamp: iso(channel.archivedAt ?? Date.now()),
  };
  return { ...common, type: 11, parent_id: channel.parent, thread_metadata };
}

export function wireWebhook(world: World, { id, token, name, channel, creator }: Webhook) {
  const ours = creator === world.users.bot;
  return { id, type: 1, name, token, channel_id: channel, user: creator, application_id: ours ? creator.id : null };
}

/** A message as the API shows it. Only a read shows its reactions. */
export function wireMessage(world: World, message: Seen, { reactions = false } = {}) {
  const author = Object.values(world.users).find((user) => user.id === message.authorId);
  return {
    id: message.id,
    type: 0,
    channel_id: message.channel,
    author: author ?? { id: message.authorId, username: message.author, bot: true },
    ...(message.via === 'webhook' && { webhook_id: message.authorId }),
    ...(message.via === 'command' && { type: 20, webhook_id: world.users.bot.id }),
    content: message.content,
    timestamp: iso(message.at),
    flags: message.flags,
    mentions: [],
    mention_roles: [],
    embeds: [],
    attachments: message.files.map((file, index) => ({
      id: String(BigInt(message.id) + BigInt(index)),
      filename: file.name,
      size: file.data.byteLength,
      url: `${world.origin}/attachments/${message.id}/${index}`,
      ...(file.type && { content_type: file.type }),
    })),
    ...(reactions && message.reactions.length > 0 && { reactions: wireReactions(world, message) }),
    ...message.extra,
  };
}

function wireReactions(world: World, message: Seen) {
  return [...Map.groupBy(message.reactions, (reaction) => reaction.emoji)].map(([name, all]) => {
    const burst = all.filter((reaction) => reaction.burst).length;
    return {
      emoji: { id: null, name },
      count: all.length,
      count_details: { burst, normal: all.length - burst },
      me: all.some((reaction) => reaction.user === world.users.bot.id),
    };
  });
}

/** Sends a gateway event to every session. */
export function dispatch(world: World, type: string, data: object) {
  world.events.emit('dispatch', type, { guild_id: world.guild, ...data });
  world.events.emit('change');
}
