import { ends } from './budget.ts';
import { QUOTE } from './claim.ts';

/** A heading or a line of prose, and the list items under it, each cut into sentences. */
export type Block = { leadIn: Sentence[]; items: Sentence[][] };

/** A sentence as it was written, and with its quotations and code masked. */
export type Sentence = { written: string; masked: string };

// No pattern ever sees more than this at once, which keeps the whole check linear.
const LONGEST_SENTENCE = 400;
const MOST_LINES = 2000;

const FENCE = /^\s*(?:```|~~~)/;
const BLOCK_QUOTE = /^\s*>/;
const BULLET = /^\s*(?:[-*+]\s|[•・●◆▪■□☐→▶①-⑳|]|\(?\d{1,2}[.)．）](?!\d)|\p{Extended_Pictographic})\s*/u;
const UNTICKED = /^\s*(?:[-*+]\s+)?(?:\[ \]|[□☐⬜])/u;

const QUOTED = new RegExp(
  [
    /`[^`]{1,300}`/,
    /「[^「」]{0,300}」/,
    /『[^『』]{0,300}』/,
    /“[^“”]{0,300}”/,
    /"[^"]{0,300}"/,
    /(?<![\w'’])['‘](?:[^'‘’]|['’](?=\w)){2,200}['’](?!\w)/,
    /~~[^~]{1,300}~~/,
    /https?:\/\/[!-~]{1,300}/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
// A quoted name or path is part of the sentence: Spawned `fix-login`.
const NAME = /^.(?:[\w./~-]+|\S+\.[a-z]{2,4}).$/i;
const EMOJI = /[\p{Extended_Pictographic}\p{Regional_Indicator}✓♪☆★♡](?:\uFE0F|\u200D|\p{Emoji_Modifier})*/gu;
const SENTENCE_END =
  /[。！？]+|[!?]+(?![!-~])|(?<!\b(?:e\.g|i\.e|vs|Mrs?|Ms|Dr)|(?:etc|[ap]\.m)(?!\. [A-Z]))\.(?=[*_)]{0,2}(?:\s|$))/g;

/** Cuts a reply into blocks and sentences, leaving out code blocks, block quotes and unticked boxes. */
export function segment(prose: string): Block[] {
  const blocks: Block[] = [{ leadIn: [], items: [] }];
  let fenced = false;
  const lines = prose.split('\n').filter((line) => {
    // A fence that closes on its own line is inline code.
    const isFence = FENCE.test(line) && line.split('```').length < 3;
    if (isFence) fenced = !fenced;
    return !isFence && !fenced && line !== '';
  });
  for (const line of ends(lines, MOST_LINES)) {
    if (!/\p{L}/u.test(line) || BLOCK_QUOTE.test(line) || UNTICKED.test(line)) continue;
    const found = sentences(line.replace(BULLET, ''));
    if (BULLET.test(line) && !/[:：][*_ ]{0,3}$/.test(line.slice(-4))) blocks.at(-1)?.items.push(found);
    else blocks.push({ leadIn: found, items: [] });
  }
  return blocks;
}

function sentences(line: string): Sentence[] {
  // The mask keeps its length, so that one offset cuts both it and the line.
  const masked = line.replace(QUOTED, (quote) => (NAME.test(quote) ? quote : QUOTE.repeat(quote.length)));
  const stops = [...masked.matchAll(SENTENCE_END)].map((end) => end.index + end[0].length);
  const found: Sentence[] = [];
  let start = 0;
  for (const end of [...stops, line.length]) {
    while (start < end) {
      const stop = Math.min(end, start + LONGEST_SENTENCE);
      const part = masked.slice(start, stop);
      if (/\p{L}/u.test(part)) found.push({ written: line.slice(start, stop).trim(), masked: part });
      start = stop;
    }
  }
  return found;
}

/** Folds width and case, so that names and sentences compare alike. */
export function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

/** A sentence in lower case, without its markup. */
export function plain(sentence: Sentence | undefined): string {
  return fold(sentence?.masked ?? '')
    .replaceAll(/§+/g, QUOTE)
    .replaceAll('’', "'")
    .replaceAll(/[*`"“”「」『』¤¶]|^\s*#+|\[x\]|\b_|_\b/g, '')
    .replaceAll(/[|【】]/g, ': ')
    .replaceAll(EMOJI, ' ; ')
    .replaceAll(/\s+/g, ' ')
    .replaceAll(/(?: ;)+/g, ';')
    .replaceAll(/^[ ;:]+|(?<![ ;.。!~〜])[ ;.。!~〜]+$/g, '');
}
