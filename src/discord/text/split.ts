const FENCE = '```';
const CLOSE = `\n${FENCE}`;
const graphemes = new Intl.Segmenter();

/** Where to break, best first. */
const BREAKS = [/\n\n/g, /\n/g, /[.!?] |[。！？]/g, /[ \t、，]/g];

/** Shortens text to at most `limit` UTF-16 units, ending with an ellipsis where it was cut. */
export function clip(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, boundary(text, limit - 1))}…`;
}

/** The last boundary between graphemes after `floor` and up to `index`; between code points, if there is none. */
function boundary(text: string, index: number, floor = 0): number {
  const start = graphemes.segment(text.slice(0, index + 2)).containing(index)?.index ?? index;
  if (start > floor) return start;
  return text.slice(0, index).isWellFormed() ? index : index - 1;
}

/** The code block that is open at the end of some text. In Discord any three backticks open or close one. */
function openBlock(text: string): { at: number; opener: string } | undefined {
  const fences = [...text.matchAll(/```/g)];
  const last = fences.at(-1);
  if (!last || fences.length % 2 === 0) return undefined;
  const language = /^`*([\w+#.-]{0,20})\n/.exec(text.slice(last.index + FENCE.length))?.[1] ?? '';
  return { at: last.index, opener: `${FENCE}${language}\n` };
}

function findCut(window: string, room: number, opener: number): number {
  const from = Math.floor(room / 2);
  const latter = window.slice(from, room);
  const found = BREAKS.values()
    .map((pattern) => [...latter.matchAll(pattern)].at(-1))
    .find((match) => match !== undefined);
  let cut = boundary(window, found ? from + found.index + found[0].length : room, opener);

  let run = cut;
  while (window[run - 1] === '`') run--;
  if (window[cut] === '`') cut -= (cut - run) % FENCE.length;

  // A block that has only just opened moves whole to the next part.
  const block = openBlock(window.slice(0, cut));
  const bare = block && block.at >= from && !/\n\s*\S/.test(window.slice(block.at, cut));
  return bare ? block.at : cut;
}

/** Splits Markdown at natural breaks into parts of at most `limit` units, each with its code blocks closed. */
export function* split(text: string, limit: number): Generator<string> {
  let opener = '';
  for (let start = 0; start < text.length;) {
    const window = opener + text.slice(start, start + limit + 2);
    const fits = window.length <= limit - (openBlock(window) ? CLOSE.length : 0);
    const cut = fits ? window.length : findCut(window, limit - CLOSE.length, opener.length);
    start += cut - opener.length;

    const piece = window.slice(0, cut);
    const block = openBlock(piece);
    const part = piece.trimEnd().replace(/^\n+/, '');
    if (part && part !== opener.trimEnd()) yield block ? part + CLOSE : part;

    // A block that ends just here has been closed already.
    const ending = block && /^\s*```/.exec(text.slice(start, start + 20));
    if (ending) start += ending[0].length;
    opener = block && !ending ? block.opener : '';
  }
}

/** Whether a line added to a part would be drawn into its markup: a `>>> ` quote, or code or a spoiler left open. */
export function wouldSwallow(part: string, line: string): boolean {
  const prose = part
    .split(FENCE)
    .filter((_, index) => index % 2 === 0)
    .join(' ');
  const leftOpen = (mark: string) => line.includes(mark) && prose.split(mark).length % 2 === 0;
  return /^ *>>> /m.test(prose) || leftOpen('`') || leftOpen('||');
}
