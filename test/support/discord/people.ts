import { addMessage, deleteMessage } from './messages.ts';
import { addReaction } from './reactions.ts';
import { addThread } from './threads.ts';
import { addWebhook } from './webhooks.ts';
import { dispatch, wireChannel, wireMessage } from './wire.ts';
import { channelOf, type Permission, type Seen, type World } from './world.ts';

type File = { name: string; data: string | Uint8Array; type?: string };
type Target = Seen | string;

export type Saying = {
  /** The owner by default. */
  user?: string;
  /** A channel or thread; by default that of `replyTo`, or the main channel. */
  channel?: string;
  replyTo?: Target;
  files?: File[];
  /** Makes the message a forward of this one. */
  forward?: { text: string; files?: File[] };
  /** Makes it a voice message with these bytes. */
  voice?: Uint8Array;
  /** Raw fields, such as `type`, `sticker_items` or `poll`. */
  extra?: Record<string, unknown>;
};

/** What people do in the server. */
export function createPeople(world: World) {
  const find = (target: Target) => world.messages.get(typeof target === 'string' ? target : target.id)!;
  const uploads = (files: File[] = []) => files.map((file) => ({ ...file, data: Buffer.from(file.data) }));
  let lastArchived = 0;

  function forwarded({ text, files }: NonNullable<Saying['forward']>) {
    const { id: authorId, username: author } = world.users.stranger;
    const draft = { channel: world.second, author, authorId, content: text, files: uploads(files) };
    const { id, content, attachments } = wireMessage(world, addMessage(world, { ...draft, via: 'user' }));
    return {
      message_reference: { type: 1, message_id: id, channel_id: world.second },
      message_snapshots: [{ message: { type: 0, content, attachments, embeds: [] } }],
    };
  }

  return {
    say(content: string, saying: Saying = {}): Seen {
      const user = Object.values(world.users).find(({ id }) => id === (saying.user ?? world.users.owner.id))!;
      const replied = saying.replyTo ? find(saying.replyTo) : undefined;
      const voice = saying.voice && [{ name: 'voice-message.ogg', type: 'audio/ogg', data: saying.voice }];
      return addMessage(world, {
        channel: saying.channel ?? replied?.channel ?? world.main,
        author: user.username,
        authorId: user.id,
        via: 'user',
        content,
        files: uploads(voice ?? saying.files),
        flags: voice ? 1 << 13 : 0,
        extra: {
          ...(replied && {
            type: 19,
            message_reference: { type: 0, message_id: replied.id, channel_id: replied.channel },
            referenced_message: replied.deleted ? null : wireMessage(world, replied),
          }),
          ...(saying.forward && forwarded(saying.forward)),
          ...saying.extra,
        },
      });
    },
    /** Reacts, as the owner by default. `burst` makes it a super reaction. */
    react(message: Target, emoji: string, { user = world.users.owner.id, burst = false } = {}) {
      addReaction(world, find(message), { emoji, user, burst });
    },
    /** Starts a thread, on its own or from a message, and gives its id. */
    startThread(name: string, { channel = world.main, from }: { channel?: string; from?: Target } = {}) {
      return addThread(world, from ? find(from).channel : channel, name, from && find(from).id).id;
    },
    archive(id: string, { locked = false } = {}) {
      lastArchived = Math.max(Date.now(), lastArchived + 1);
      const thread = Object.assign(channelOf(world, id), { archivedAt: lastArchived, locked });
      dispatch(world, 'THREAD_UPDATE', wireChannel(world, thread));
    },
    deleteMessage: (message: Target) => deleteMessage(world, find(message)),
    bulkDelete(targets: Target[]) {
      const messages = targets.map(find);
      for (const message of messages) message.deleted = true;
      dispatch(world, 'MESSAGE_DELETE_BULK', { ids: messages.map(({ id }) => id), channel_id: messages[0].channel });
    },
    /** Deletes a thread, or a channel. */
    deleteThread(id: string) {
      const { type, parent_id } = wireChannel(world, channelOf(world, id));
      for (const message of world.messages.values()) message.deleted ||= message.channel === id;
      world.channels.delete(id);
      dispatch(world, type === 0 ? 'CHANNEL_DELETE' : 'THREAD_DELETE', { id, type, parent_id });
    },
    /** Adds a webhook that belongs to somebody else. */
    addWebhook: (name: string, channel = world.main) => addWebhook(world, channel, world.users.stranger, name),
    deleteWebhooks: () => world.webhooks.clear(),
    /** Takes a permission away from the bot, everywhere. */
    deny: (permission: Permission) => void world.denied.add(permission),
    allow: (permission: Permission) => void world.denied.delete(permission),
  };
}
