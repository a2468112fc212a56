import type { Banto, Setup } from '../../support/banto.ts';
import { reply } from '../../support/model/index.ts';

/** The CLI would otherwise retry a refusal for minutes before Banto hears of it. */
export const noRetries = (setup: Setup = {}): Setup => ({
  ...setup,
  env: { AGENT_CLAUDE_CODE_MAX_RETRIES: '0', ...setup.env },
});

/** A Brain that answers each line `ask X` of its turn with a line `Re X.` */
export const echoes = ({ last }) =>
  reply([...last.matchAll(/^ask (\w+)$/gm)].map(([, word]) => `Re ${word}.`).join('\n') || 'Noted.');

/** Every such answer so far, in order, in one channel or in all. */
export const answers = ({ discord }: Banto, channel?: string) =>
  discord.posts(channel).flatMap(({ content }) => content.match(/^Re \w+\./gm) ?? []);

export const postsWith = ({ discord }: Banto, wanted: string | RegExp) =>
  discord.posts().filter(({ content }) => content.match(wanted));

/** Asks a Brain that `echoes`, and gives its answer. */
export function ask({ discord }: Banto, word: string, channel?: string) {
  discord.say(`ask ${word}`, { channel });
  return discord.waitFor(`Re ${word}.`);
}
