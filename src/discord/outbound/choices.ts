import { RESTJSONErrorCodes, Routes, type APIMessage } from 'discord.js';
import { EMOJI, type Choice } from '../../core/post/choice.ts';
import type { Context } from '../context.ts';
import { choiceOf } from '../emoji.ts';
import { describe, hasCode, isRefusal } from '../errors.ts';
import { Recent } from '../recent.ts';

/** Keeps the bot's own reactions on a message equal to the choices that it offers. */
export function createChoices({ api, log }: Context) {
  const offered = new Recent<Choice[]>();

  async function read(channel: string, ref: string): Promise<Choice[]> {
    const { reactions = [] } = await api.call<APIMessage>('GET', Routes.channelMessage(channel, ref));
    return reactions.flatMap(({ me, emoji }) => (me && choiceOf(emoji)) || []);
  }

  /** `fresh` says that the message is new, which saves asking what is on it. */
  return async function offer(channel: string, ref: string, wanted: Choice[], fresh: boolean): Promise<void> {
    const route = (choice: Choice) => Routes.channelMessageOwnReaction(channel, ref, encodeURIComponent(EMOJI[choice]));
    try {
      const present = offered.get(ref) ?? (fresh ? [] : await read(channel, ref));
      for (const choice of present) if (!wanted.includes(choice)) await api.call('DELETE', route(choice));
      for (const choice of wanted) if (!present.includes(choice)) await api.call('PUT', route(choice));
      offered.set(ref, wanted);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      if (hasCode(error, RESTJSONErrorCodes.UnknownMessage)) return;
      log.error({ channel, ...describe(error) }, 'Could not put emoji on a card: allow the bot Add Reactions');
    }
  };
}
