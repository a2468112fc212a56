import { EMOJI, type Choice } from '../core/post/choice.ts';

/** Every choice that a card can offer. */
export const CHOICES = Object.keys(EMOJI) as Choice[];

/** The choice that a reaction stands for, whatever its variation selector or skin tone. A custom emoji is none. */
export function choiceOf(emoji: { id?: string | null; name?: string | null }): Choice | undefined {
  const bare = emoji.name?.replaceAll(/\p{Variation_Selector}|\p{Emoji_Modifier}/gu, '');
  return emoji.id ? undefined : CHOICES.find((choice) => EMOJI[choice] === bare);
}
