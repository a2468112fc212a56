import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Routes } from 'discord.js';
import { z } from 'zod';
import { EMOJI } from '../../core/post/choice.ts';
import type { Answer, Ask } from './ask.ts';

const LOOK_EVERY_MS = 1500;
const OFFERED = [EMOJI.yes, EMOJI.no];
const WithId = z.object({ id: z.string() });

type Reaction = { user: string; emoji: string };

type Card = {
  channel: string;
  owners: string[];
  text: string;
  waitMs: number;
  onPosted(): void;
  /** What the card says once it is over. */
  closing(reaction: Reaction | undefined): string;
};

/** Posts a card that decides nothing, and gives the first reaction of an owner, or nothing if none came in time. */
export async function testCard(ask: Ask, card: Card): Promise<Answer<Reaction | undefined>> {
  const { channel, owners } = card;
  const posted = await ask(WithId, Routes.channelMessages(channel), {
    method: 'POST',
    body: {
      content: `${card.text}\n${owners.map((id) => `<@${id}>`).join(' ')}`,
      allowed_mentions: { users: owners },
      nonce: randomBytes(8).toString('hex'),
      enforce_nonce: true,
    },
  });
  if (posted.miss) return posted;
  const { id } = posted.value;
  const answer = await awaitReaction(ask, id, card);
  const body = { content: card.closing(answer.value), allowed_mentions: { parse: [] } };
  await ask(z.unknown(), Routes.channelMessage(channel, id), { method: 'PATCH', body });
  return answer;
}

async function awaitReaction(ask: Ask, id: string, card: Card): Promise<Answer<Reaction | undefined>> {
  for (const emoji of OFFERED) {
    const route = Routes.channelMessageOwnReaction(card.channel, id, encodeURIComponent(emoji));
    const added = await ask(z.unknown(), route, { method: 'PUT' });
    if (added.miss) return added;
  }
  card.onPosted();
  for (const deadline = Date.now() + card.waitMs; ; await sleep(LOOK_EVERY_MS)) {
    // Super reactions are a list of their own, of type 1.
    for (const [emoji, type] of OFFERED.flatMap((one) => [[one, '0'] as const, [one, '1'] as const])) {
      const route = Routes.channelMessageReaction(card.channel, id, encodeURIComponent(emoji));
      const users = await ask(z.array(WithId), route, { query: { type, limit: '100' } });
      if (users.miss) return users;
      const owner = users.value.find((user) => card.owners.includes(user.id));
      if (owner) return { value: { user: owner.id, emoji } };
    }
    if (Date.now() >= deadline) return { value: undefined };
  }
}
