import { inert, linesOf } from './literal.ts';
import { columnsOf, EMOJI } from './width.ts';

/** What a phone shows of a code block without wrapping it. */
const COLUMNS = 32;

/** Prose, which wraps between words, or a path or an id, which is never broken. Neither needs to be safe. */
export type Part = string | { whole: string };

/** One entry of a table. `lead` starts its first line, and `hang` the others. */
export type Row = { lead: string; hang: string; parts: Part[] };

export const whole = (text: string): Part => ({ whole: text });

/** Paths or ids, with commas between them. */
export const each = (texts: string[]): Part[] =>
  texts.map((text, index) => whole(index < texts.length - 1 ? `${text},` : text));

export function row(depth: number, ...parts: (Part | Part[] | undefined)[]): Row {
  const lead = ' '.repeat(depth);
  return { lead, hang: `${lead}  `, parts: parts.flat().filter((part): part is Part => Boolean(part)) };
}

/** Somebody else's words, with a bar before every line, so that none can pass for a row of the runtime's. */
export function quoted(text: string, depth = 0, mostLines?: number): Row[] {
  const lead = `${' '.repeat(depth)}| `;
  return linesOf(text, mostLines).map((line) => ({ lead, hang: lead, parts: [line] }));
}

/** Rows under a heading, or nothing when there are none. */
export const section = (heading: string, rows: Row[]): Row[] =>
  rows.length > 0 ? [row(0, `[${heading}]`), ...rows] : [];

const WIDE = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{Emoji_Presentation}（）]`;
// The secret filter knows a token by the `Bearer` before it, so the two stay on one line.
/** Japanese may break at any character, except around brackets, before marks, and inside a loanword or a count. */
const WORD = new RegExp(
  String.raw` ?[「『（]{0,2}(?:Bearer )?(?:${EMOJI}|[\p{sc=Katakana}ー]{1,10}|[\(0-9]{1,4}\p{sc=Han}{1,2}\)?|${WIDE}\p{M}*|[^ ${WIDE}]+)[、。）」』：？！…ーっゃゅょ]{0,3}`,
  'gv',
);

function* wordsOf(parts: Part[]): Generator<string> {
  for (const part of parts) {
    if (typeof part !== 'string') yield ` ${inert(part.whole)}`;
    else for (const [word] of ` ${inert(part)}`.replace(/ +/g, ' ').matchAll(WORD)) yield word;
  }
}

/** Measuring is slow, and a word this long is too wide whatever it holds. */
const widthOf = (text: string): number => (text.length > 8 * COLUMNS ? Infinity : columnsOf(text));

/** A row's lines. A word that only fits with less indent gets less; a longer one is left for the phone to wrap. */
function* wrap({ lead, hang, parts }: Row): Generator<string> {
  let line: string | undefined;
  let width = 0;
  for (const word of wordsOf(parts)) {
    width += widthOf(word);
    if (line !== undefined && width <= COLUMNS) {
      line += word;
      continue;
    }
    if (line !== undefined) yield line;
    const bare = word.trimStart();
    const spare = COLUMNS - widthOf(bare);
    const indent = line === undefined ? lead : hang;
    line = (spare >= 0 && !indent.trim() ? indent.slice(0, spare) : indent) + bare;
    width = widthOf(line);
  }
  yield line ?? lead.trimEnd();
}

/** As many of the rows' lines as go in `most` characters. */
function linesWithin(rows: Row[], most: number): { lines: string[]; size: number; cut: boolean } {
  const lines: string[] = [];
  let size = 0;
  for (const line of rows.values().flatMap(wrap)) {
    if (size + line.length + 1 > most) return { lines: [...lines, '…'], size, cut: true };
    lines.push(line);
    size += line.length + 1;
  }
  return { lines, size, cut: false };
}

/** Sections in a code block of at most `most` characters. Short ones stay whole, and long ones share what is left. */
export function table(sections: Row[][], most: number, syntax = ''): { text: string; cut: boolean } {
  const room = most - syntax.length - '```\n```'.length - '…\n\n'.length * sections.length;
  const laid = sections.map((rows) => ({ rows, ...linesWithin(rows, room) }));
  const need = ({ size, cut }: (typeof laid)[number]) => (cut ? room + 1 : size);
  let left = room;
  for (const [index, part] of laid.toSorted((a, b) => need(a) - need(b)).entries()) {
    const share = Math.floor(left / (laid.length - index));
    if (need(part) > share) Object.assign(part, linesWithin(part.rows, share));
    left -= part.size;
  }
  const body = laid.map(({ lines }) => lines.join('\n')).join('\n\n');
  return { text: `\`\`\`${syntax}\n${body}\n\`\`\``, cut: laid.some(({ cut }) => cut) };
}

/** Sections in full, a row to a line, for a file. */
export function fullText(sections: Row[][]): string {
  const line = ({ lead, parts }: Row) =>
    lead + inert(parts.map((part) => (typeof part === 'string' ? part : part.whole)).join(' '));
  return `${sections.map((rows) => rows.map(line).join('\n')).join('\n\n')}\n`;
}

/** A label and its values, or nothing when there are none. */
export const labelled = (depth: number, label: string, parts: Part[]): Row[] =>
  parts.length > 0 ? [row(depth, label, parts)] : [];
