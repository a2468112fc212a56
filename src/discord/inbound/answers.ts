import { ReactionType, RESTJSONErrorCodes, Routes, type APIMessage, type APIUser } from 'discord.js';
import { EMOJI, type Choice } from '../../core/post/choice.ts';
import type { Context } from '../context.ts';
import { choiceOf, CHOICES } from '../emoji.ts';
import { hasCode } from '../errors.ts';
import { byAge, newest } from '../snowflake.ts';

const PAGE = 100;

async function ownersWhoReacted({ api, owners }: Context, route: `/${string}`, type: ReactionType) {
  const found: string[] = [];
  for (let after: string | undefined; ;) {
    const query = { limit: String(PAGE), type: String(type), ...(after && { after }) };
    const ids = (await api.call<APIUser[]>('GET', route, { query })).map(({ id }) => id);
    found.push(...ids.filter((id) => owners.includes(id)));
    after = newest(ids);
    if (ids.length < PAGE || byAge(after, newest(owners)) >= 0) return found;
  }
}

async function readAnswers(context: Context, channel: string, ref: string) {
  const { reactions } = await context.api.call<APIMessage>('GET', Routes.channelMessage(channel, ref));
  const present = reactions ?? CHOICES.map((choice) => ({ emoji: { name: EMOJI[choice] }, count_details: undefined }));
  const answers: { choice: Choice; user: string }[] = [];
  for (const { emoji, count_details } of present) {
    const choice = choiceOf(emoji);
    if (!choice) continue;
    const route = Routes.channelMessageReaction(channel, ref, encodeURIComponent(emoji.name ?? ''));
    const types = count_details?.burst === 0 ? [ReactionType.Normal] : [ReactionType.Normal, ReactionType.Burst];
    const users = await Promise.all(types.map((type) => ownersWhoReacted(context, route, type)));
    for (const user of new Set(users.flat())) answers.push({ choice, user });
  }
  return answers;
}

/** Tells the runtime what became of a card while nobody listened: all the owners' answers at once, or its deletion. */
export async function checkCard(context: Context, channel: string, ref: string): Promise<void> {
  try {
    const answers = await readAnswers(context, channel, ref);
    if (answers.length > 0) await context.listener.answered(ref, answers);
  } catch (error) {
    if (!hasCode(error, RESTJSONErrorCodes.UnknownMessage)) throw error;
    await context.listener.deleted(ref);
  }
}
