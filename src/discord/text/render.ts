import { escapeMarkdown } from 'discord.js';
import type { Message } from '../../cards/message.ts';
import type { Outbound } from '../../host/ports/surface.ts';
import { leftOutLine, packFiles, type File } from './files.ts';
import { disarm, receiptLine } from './receipt.ts';
import { clip, split, wouldSwallow } from './split.ts';
import { flattenTables } from './tables.ts';

const LIMIT = 2000;

/** Text that needs more messages than this shows its start, with the whole attached. */
const MOST_PARTS = 8;

/** So many mentions leave the text at least half a message. */
const MOST_MENTIONS = 30;

/** One Discord message of a post. */
export type Part = { body: string; receipt?: string; files: File[]; mentions: string[] };

type Options = {
  /** The users to notify. */
  mentions?: string[];
  /** Name the agent in the text, because the bot has to speak for it. */
  signed?: boolean;
};

const lines = (...all: (string | undefined)[]) => all.filter(Boolean).join('\n');

/** The text of a part as Discord holds it. */
export function contentOf({ body, receipt }: Part): string {
  return lines(body, receipt).trim();
}

/** A part whose files Discord would not take, naming them where there is room. */
export function withoutFiles(part: Part): Part {
  const room = LIMIT - contentOf(part).length - 1;
  const note = room > 10 && part.files.length > 0 ? clip(leftOutLine(part.files), room) : undefined;
  return { ...part, body: lines(part.body, note), files: [] };
}

function mention(body: string, tags: string): string {
  const end = body.includes('\n') ? body.indexOf('\n') : body.length;
  const first = body.slice(0, end);
  // A mention inside code notifies nobody.
  const hidden = first.includes('```') || first.split('`').length % 2 === 0;
  return hidden || !first ? lines(tags, body) : `${first} ${tags}${body.slice(end)}`;
}

function bodiesOf(text: string, limit: number): { bodies: string[]; whole?: File } {
  const mayFit = text.length <= MOST_PARTS * LIMIT;
  const laidOut = (mayFit ? text : text.slice(0, 2 * LIMIT)).toWellFormed().replaceAll('\r\n', '\n');
  const bodies = [...split(flattenTables(laidOut), limit).take(MOST_PARTS + 1)];
  if (mayFit && bodies.length <= MOST_PARTS) return { bodies };
  const [first] = split(bodies[0] ?? '', limit - 2);
  return { bodies: [lines(first, '…')], whole: { name: 'message.md', data: new TextEncoder().encode(text) } };
}

/** Lays a message out as Discord messages: always at least one, with the files and then the receipt at the end. */
export function render(message: Outbound<Message>, options: Options = {}): Part[] {
  const { persona } = message;
  const mentions = options.mentions?.slice(0, MOST_MENTIONS) ?? [];
  const tags = mentions.map((id) => `<@${id}>`).join(' ');
  const signature = persona && options.signed ? `**${escapeMarkdown(clip(persona.name, 80))}:**` : '';
  const reserved = [tags, signature].reduce((sum, text) => sum + (text ? text.length + 1 : 0), 0);

  const { bodies, whole } = bodiesOf(message.text.trim(), LIMIT - reserved);
  const { batches, leftOut } = packFiles(whole ? [whole, ...message.files] : message.files);
  const parts = (bodies.length > 0 ? bodies : ['']).map((text, index): Part => {
    const body = persona ? disarm(text) : text;
    if (index > 0 || !tags) return { body: lines(signature, body), files: [], mentions: [] };
    return { body: lines(signature, mention(body, tags)), files: [], mentions };
  });

  /** The last part if it will do, or else a new one after it. */
  const tail = (willDo: (last: Part) => boolean): Part => {
    const last = parts.at(-1);
    if (last && willDo(last)) return last;
    const next = { body: '', files: [], mentions: [] };
    parts.push(next);
    return next;
  };
  const withRoomFor = (line: string) =>
    tail(({ body }) => lines(body, line).length <= LIMIT && !wouldSwallow(body, line));

  for (const batch of batches) tail(({ files }) => files.length === 0).files = batch;
  if (leftOut.length > 0) {
    const note = leftOutLine(leftOut);
    const part = withRoomFor(note);
    part.body = lines(part.body, note);
  }
  if (message.receipt) {
    const receipt = receiptLine(message.receipt.toWellFormed());
    withRoomFor(receipt).receipt = receipt;
  }
  return parts.map((part) => (contentOf(part) || part.files.length > 0 ? part : { ...part, body: '…' }));
}

/** The request body and uploads that show a part. Edits forget `allowed_mentions`, so it is always there. */
export function payloadOf(part: Part) {
  const files = part.files.map(({ name, data }) => ({ name: clip(name, 200) || 'file', data }));
  const body = {
    content: contentOf(part),
    allowed_mentions: { parse: [], ...(part.mentions.length > 0 && { users: part.mentions }) },
    ...(files.length > 0 && { attachments: files.map(({ name }, id) => ({ id: String(id), filename: name })) }),
  };
  return { body, files };
}
