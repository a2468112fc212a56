import stringWidth from 'string-width';

/** The pattern of one emoji, by its structure. `\p{RGI_Emoji}` lists thousands, and takes 20 ms or more to compile. */
export const EMOJI = String.raw`\p{RI}{2}|(?:\p{Emoji}[\uFE0F\p{EMod}]|\p{EPres})\p{M}*(?:\u200D\p{ExtPict}[\uFE0F\p{EMod}]?)*`;

const EMOJIS = new RegExp(EMOJI, 'gv');

/** The columns that a text takes in a code block. Emoji take two, and are kept from the library, which uses that list. */
export const columnsOf = (text: string): number => stringWidth(text.replace(EMOJIS, '..'));
