import { crc32, deflateSync } from 'node:zlib';
import type { Banto } from '../../support/banto.ts';
import type { Seen } from '../../support/discord/index.ts';

/** A square RGB picture; `pixels` gives the bytes of one row. */
export function png(side = 8, pixels: (bytes: number) => Buffer = (bytes) => Buffer.alloc(bytes, 200)): Buffer {
  const number = (value: number) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const chunk = (type: string, ...data: Buffer[]) => {
    const body = Buffer.concat([Buffer.from(type), ...data]);
    return Buffer.concat([number(body.length - 4), body, number(crc32(body))]);
  };
  const rows = Array.from({ length: side }, () => Buffer.concat([Buffer.of(0), pixels(side * 3)]));
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', number(side), number(side), Buffer.of(8, 2, 0, 0, 0)),
    chunk('IDAT', deflateSync(Buffer.concat(rows), { level: 1 })),
    chunk('IEND'),
  ]);
}

/** The owner's side of the talk, counting every tap on a card. */
export function phoneOf(banto: Banto) {
  const { discord } = banto;
  const phone = {
    taps: 0,
    /** Says something, and waits for the post that follows from it. */
    ask: (text: string, wanted: Parameters<typeof discord.waitFor>[0], how?: Parameters<typeof discord.say>[1]) =>
      discord.waitFor(wanted, { after: discord.say(text, how) }),
    tap(card: Seen, emoji = '✅') {
      phone.taps++;
      discord.react(card, emoji);
    },
    marked: (message: Seen, mark: string) => discord.until(() => message.reactions.some(({ emoji }) => emoji === mark)),
    /** What each push notification showed. */
    pings: () =>
      banto.pings().map(({ content }) =>
        content
          .split('\n')[0]
          ?.replace(/<@\d+>/g, '')
          .trim(),
      ),
    /** The whole day, room by room. */
    transcript: () =>
      [{ id: discord.ids.channel, name: 'main' }, ...discord.threads()]
        .flatMap(({ id, name }) => [
          `======== ${name}`,
          ...discord.messages(id).map(({ author, content, pinged, silent, files }) => {
            const notes = [pinged.length > 0 && 'PING', silent && 'silent', ...files.map((file) => file.name)];
            return `-- ${[author, ...notes].filter(Boolean).join(' · ')}\n${content}`;
          }),
        ])
        .join('\n'),
  };
  return phone;
}
