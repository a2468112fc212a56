import { readFile } from 'node:fs/promises';
import type { Attachment, Message } from '../cards/message.ts';
import type { Host } from './host.ts';
import type { Outbound, Persona } from './ports/surface.ts';
import { redactBytes } from './secrets.ts';

/** Every message leaves through here: its files are read, and secrets are taken out of all of it before any splitting. */
export async function outbound(
  host: Host,
  { speaker, text, receipt, attachments = [] }: Message,
): Promise<Outbound<Message>> {
  return {
    persona: personaOf(host, speaker),
    text: (await redactBytes(host.redact, Buffer.from(text))).toString(),
    receipt: receipt && host.redact(receipt),
    files: (await Promise.all(attachments.map((attachment) => fileOf(host, attachment)))).flat(),
  };
}

async function fileOf({ redact, log }: Host, attachment: Attachment): Promise<Outbound['files']> {
  const name = redact(attachment.name);
  if ('text' in attachment) return [{ name, data: await redactBytes(redact, Buffer.from(attachment.text)) }];
  const source = attachment.file;
  const bytes = await readFile(source).catch((err: unknown) => log.warn({ name, err }, 'An attachment is gone'));
  return bytes ? [{ name, source, data: await redactBytes(redact, bytes) }] : [];
}

/** The name and picture under which an agent speaks. Its soul may have been removed since. */
export function personaOf({ souls }: Host, id?: string): Persona | undefined {
  const soul = souls.all().find((each) => each.id === id);
  return id === undefined ? undefined : { id, name: soul?.name ?? id, avatar: soul?.avatar };
}
