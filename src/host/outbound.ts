import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import type { Attachment, Message } from '../cards/message.ts';
import type { Host } from './host.ts';
import type { Outbound } from './ports/surface.ts';

/** Every message leaves through here: its files are read, and secrets are taken out of all of it before any splitting. */
export async function outbound(
  host: Host,
  { speaker, text, receipt, attachments = [] }: Message,
): Promise<Outbound<Message>> {
  const soul = host.souls.all().find(({ id }) => id === speaker);
  return {
    persona: speaker === undefined ? undefined : { id: speaker, name: soul?.name ?? speaker, avatar: soul?.avatar },
    text: host.redact(text),
    receipt: receipt && host.redact(receipt),
    files: (await Promise.all(attachments.map((attachment) => fileOf(host, attachment)))).flat(),
  };
}

async function fileOf({ redact, log }: Host, attachment: Attachment): Promise<Outbound['files']> {
  const name = redact(attachment.name);
  if ('text' in attachment) return [{ name, data: Buffer.from(redact(attachment.text)) }];
  const bytes = await readFile(attachment.file).catch((error: unknown) =>
    log.warn({ name, err: error }, 'An attachment is gone'),
  );
  if (!bytes) return [];
  // Latin-1 maps bytes to characters one to one, so a key is found in text of any ASCII-based encoding.
  const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
  return [{ name, data: Buffer.from(redact(bytes.toString(encoding)), encoding) }];
}
