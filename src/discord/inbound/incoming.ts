import {
  EmbedType,
  MessageFlags,
  MessageReferenceType,
  MessageType,
  type APIAttachment,
  type APIMessage,
} from 'discord.js';
import type { Incoming } from '../../host/ports/surface.ts';
import type { Context } from '../context.ts';
import type { Place } from '../places.ts';
import { writtenAt } from '../snowflake.ts';

const DOWNLOAD_TRIES = 3;
const DOWNLOAD_MS = 120_000;

type Content = Partial<Pick<APIMessage, 'content' | 'attachments' | 'embeds' | 'flags' | 'sticker_items' | 'poll'>>;

/** Whether an owner wrote a message: not a bot, a webhook or Discord itself. */
export function fromOwner({ author, webhook_id, type }: APIMessage, owners: string[]): boolean {
  const written = [MessageType.Default, MessageType.Reply].includes(type ?? MessageType.Default);
  return written && !webhook_id && !author.bot && owners.includes(author.id);
}

async function download({ api }: Context, { url, filename }: APIAttachment): Promise<Uint8Array> {
  for (let failures = 1; ; failures++) {
    let permanent = false;
    try {
      const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_MS) });
      if (response.ok) return new Uint8Array(await response.arrayBuffer());
      await response.body?.cancel();
      permanent = response.status < 500 && response.status !== 429;
      throw new Error(`Discord answered ${response.status} for ${filename}`);
    } catch (error) {
      if (permanent || failures >= DOWNLOAD_TRIES) throw error;
      await api.backOff(failures);
    }
  }
}

/** All that a message says. Other bots write in rich embeds; any other kind only previews a link in the content. */
function textOf({ content, embeds = [] }: Content): string {
  const written = embeds.filter(({ type = EmbedType.Rich }) => !content || type === EmbedType.Rich);
  const texts = written.flatMap(({ title, description, fields = [] }) => [
    title,
    description,
    ...fields.map(({ name, value }) => `${name}: ${value}`),
  ]);
  return [content, ...texts].filter(Boolean).join('\n');
}

function replyOf({ message_reference: reference, referenced_message: original }: APIMessage): Incoming['replyTo'] {
  if (!reference?.message_id || reference.type === MessageReferenceType.Forward) return undefined;
  const author = original?.author.global_name ?? original?.author.username ?? '';
  return { ref: reference.message_id, author, text: original ? textOf(original) : '' };
}

/** An owner's message in the runtime's terms. */
export function toIncoming(context: Context, message: APIMessage, place: Place): Incoming {
  const { id, author } = message;
  const content = message.content ?? '';
  const forwards: Content[] = message.message_snapshots?.map((snapshot) => snapshot.message) ?? [];
  const all: Content[] = [message, ...forwards];
  const replyTo = forwards.length > 0 ? undefined : replyOf(message);
  return {
    ref: id,
    ...place,
    user: { id: author.id, name: author.global_name ?? author.username },
    // A bare mention stays, or the message would be empty.
    text: content.replace(new RegExp(`^\\s*<@!?${context.self.user}>[\\s,:、]*`), '') || content,
    at: writtenAt(message),
    ...(replyTo && { replyTo }),
    forwarded: forwards.map(textOf),
    files: all.flatMap(({ attachments = [], flags = 0 }) =>
      attachments.map((attachment) => ({
        name: attachment.filename,
        mediaType: attachment.content_type,
        bytes: attachment.size,
        voice: (flags & MessageFlags.IsVoiceMessage) !== 0,
        load: () => download(context, attachment),
      })),
    ),
    skipped: all.flatMap(({ sticker_items = [], poll }) => [
      ...sticker_items.map(({ name }) => `sticker: ${name}`),
      ...(poll ? [`poll: ${poll.question.text ?? ''}`] : []),
    ]),
  };
}
