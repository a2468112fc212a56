import { eastAsianWidth } from 'get-east-asian-width';

/** The pattern of one emoji, by its structure. `\p{RGI_Emoji}` lists thousands, and takes 20 ms or more to compile. */
export const EMOJI = String.raw`\p{RI}{2}|(?:\p{Emoji}[\uFE0F\p{EMod}]|\p{EPres})\p{M}*(?:\u200D\p{ExtPict}[\uFE0F\p{EMod}]?)*`;

const EMOJIS = new RegExp(EMOJI, 'gv');
const NO_WIDTH = /[\p{Mn}\p{Me}\p{Cc}\p{Cf}]/gu;

/** The columns that a text takes in a code block. Emoji take two. */
export function columnsOf(text: string): number {
  let columns = 0;
  for (const character of text.normalize().replace(EMOJIS, '..').replace(NO_WIDTH, ''))
    columns += eastAsianWidth(character.codePointAt(0) ?? 0);
  return columns;
}
