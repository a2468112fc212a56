import { basename } from 'node:path';
import { UNKNOWN } from '../../text.ts';
import { isCommand, OTHER_SCRIPT_NAME, SCRIPT_NAME } from '../shell/commands.ts';
import type { Language, Notes } from '../notes.ts';
import { listsIn, pathsIn } from './paths.ts';
import { carriesOn, saysNotToRun, saysToCreate, saysToRun, saysToWrite } from './verbs.ts';

/** How much of a sentence, on either side of a path, can speak of it. */
const REACH = 160;
const FENCES: [RegExp, Language][] = [
  [/^(sh|bash|zsh|shell|console)$/, 'shell'],
  [/^py(thon3?)?$/, 'python'],
  [/^(js|ts|javascript|typescript|gs)$/, 'javascript'],
];
const WORD = String.raw`[\w./~-]{1,200}`;
/** How a command starts that is plainly one, even with no backticks round it. */
const COMMAND_STARTS = [
  String.raw`(?:python3?|node|bash|sh|tsx|uv run) +${WORD}\.(?:py|sh|[cm]?[jt]s)\b`,
  String.raw`(?:python3?|node|bash|sh) +[\w.~-]{1,100}/[\w/-]{1,200}(?![\w/-]|\.\w)`,
  String.raw`\./${WORD}\.(?:py|sh)(?= +-)`,
  String.raw`python3? -m \w+(?:\.\w+)*`,
  String.raw`(?:npm|pnpm|yarn|bun) run \w+(?:[:-]\w+)*|npm (?:start|test)\b`,
  String.raw`(?<=\b[Rr]un )make \w+(?:-\w+)*|make \w+(?:-\w+)*(?= ?を実行)`,
];
const ARGUMENT = String.raw`(?!(?:and|then|to|for|with|in|on|from|which|that|so|as|if|when|after|before|first|once|again|now)\b)[\w./~=>&|-]*[\w/>&|]`;
const BARE_COMMAND = new RegExp(
  String.raw`(?<![\w./-])(?:cd ${WORD} && )?(?:${COMMAND_STARTS.join('|')})(?: +${ARGUMENT})*`,
  'g',
);
/** The folder in which a line says to run something: "In site/, run …", "Run … from site/", "site/ で … を実行". */
const RUNS_IN = [
  /\b(?:in|from|inside) (?:the )?`?([\w./~-]{1,200}\/)`?(?: folder| directory)?,? run\b/i,
  /\brun (?:`[^`]{1,200}`|(?:npm run|make) [\w:-]{1,100}) (?:in|from|inside) (?:the )?`?([\w./~-]{1,200}\/)(?![\w.-]*\w)/i,
  /(?<![\w./~-])([\w./~-]{1,200}\/)`? ?(?:で|に移動して)、? ?`?(?:npm|pnpm|yarn|make|python|node|bash|sh)/,
];
const PLACEHOLDER = /<[^<>]*>|\$?\{\w*\}|\$\w+|\*+|YYYY[\w-]*/g;
const LIST_ITEM = /^\s{0,8}(?:[-*・]|\d+\.)\s*(.*)/;
const LIBRARY = /^([A-Z]\w*|node|next|nuxt|vue|react|three|d3|p5|chart|express|discord)\.js$/;
const TAB =
  /\b(?:tab|worksheet)(?: (?:named|called))?:? ["“'`]([^"”'`]{1,100})["”'`]|["“'`「]([^"“”'`「」]{1,100})["”'`」] ?(?:tab\b|worksheet\b|タブ|シート)|(?:タブ|(?<!スプレッド)シート)名?[は:： ]{0,3}「([^「」]{1,100})」|\b[Tt]he ([A-Z][\w-]{0,40}) tab\b|\b[Tt]ab:? ([A-Z][\w-]{0,40})/g;
const SHEET_ID = /(?:sheet|シート)[^\n/]{0,20}?(?<![\w-])(1[\w-]{29,60})(?![\w-])/gi;

function isCommandLine(text: string): boolean {
  const [word = '', next] = text.trim().split(/\s+/, 2);
  if (word === 'make') return true;
  return (
    next !== undefined && (isCommand(word) || /^(cd|echo|cat|\.\/.+|[A-Z_]+=.*)$/.test(word) || SCRIPT_NAME.test(word))
  );
}

/** The words with which a line leads into those below it: a heading, or a last clause that ends in a colon. */
function leadOf(line: string): string {
  const clause = line.slice(-REACH).split(/[./]/).at(-1) ?? '';
  if (/[:：】]\**$/.test(clause)) return clause;
  return /^[#■]/.test(line) ? `${clause}:` : '';
}

/** Notes what a prompt or a soul says to run, write and open. */
export function readProse(source: string, notes: Notes): void {
  const firstLine = notes.line;
  let block: { language: Language | undefined; lines: string[]; line: number } | undefined;
  const endBlock = () => {
    if (block?.language) notes.embed(block.language, block.lines.join('\n'), block.line);
    block = undefined;
  };
  let lead = '';
  for (const [index, line] of source.split('\n').entries()) {
    notes.line = firstLine + index;
    const fence = /^\s*(?:```|~~~)\s*(\w*)[^`]*$/.exec(line.slice(0, REACH))?.[1];
    if (fence !== undefined) {
      if (block) endBlock();
      else block = { language: FENCES.find(([tag]) => tag.test(fence))?.[1], lines: [], line: notes.line + 1 };
    } else if (block?.language) block.lines.push(line.replace(/^\$ /, ''));
    else if (block && isCommandLine(line.replace(/^\$ /, ''))) notes.embed('shell', line.replace(/^\$ /, ''));
    else {
      // A line that starts with a path goes on from the one that leads into it, as after "Save these to:".
      const item = LIST_ITEM.exec(line)?.[1];
      const isPath = pathsIn((item ?? line).slice(0, REACH))[0]?.start === 0;
      readLine(isPath && lead ? `${lead} ${item ?? line}` : line, notes);
      if (item === undefined && line.trim()) lead = leadOf(line.trimEnd());
    }
  }
  endBlock();
}

const wordsAround = (text: string, start: number, end: number): [before: string, after: string] => [
  text.slice(Math.max(start - REACH, 0), start),
  text.slice(end, end + REACH),
];

function readLine(line: string, notes: Notes): void {
  let folder: string | undefined;
  /** Notes a command that stands at a place in a text, and gives the word that takes its place. */
  const run = (command: string, length: number, at: number, text: string) => {
    const [before, after] = wordsAround(text, at, at + length);
    folder ??= RUNS_IN.map((pattern) => pattern.exec(line)?.[1]).find(Boolean) ?? '';
    if (!saysNotToRun(before, after)) notes.embed('shell', folder ? `cd ${folder}; ${command}` : command);
    return 'it';
  };
  const prose = line
    .replace(/`([^`]+)`/g, (span, code: string, at: number) =>
      isCommandLine(code) ? run(code, span.length, at, line) : span,
    )
    .replace(BARE_COMMAND, (command, at: number, text: string) => run(command, command.length, at, text))
    .replace(/https?:\/\/[!-~]+/g, (url) => {
      notes.consider(url.slice(0, 1000));
      return 'it';
    });
  for (const [, id] of prose.matchAll(SHEET_ID)) notes.add({ kind: 'sheet', id });
  for (const [, ...names] of prose.matchAll(TAB)) notes.add({ kind: 'text', text: `'${names.find(Boolean)}'!A1` });
  for (const [range] of prose.matchAll(
    /(?:'[^'\n]{1,100}'|(?<![\p{L}\d_])[\p{L}\d_]{1,100})![A-Z]{1,3}[\d:][A-Z\d:]*/gu,
  )) {
    notes.consider(range);
  }
  for (const sentence of prose.split(/(?<=[.!?])\s|[。！？]/)) readSentence(sentence, notes);
}

function readSentence(sentence: string, notes: Notes): void {
  let lastWritten: number | undefined;
  for (const { paths, start, end } of listsIn(sentence)) {
    const [before, after] = wordsAround(sentence, start, end);
    const written: boolean =
      saysToWrite(before, after) || (lastWritten !== undefined && carriesOn(sentence.slice(lastWritten, start)));
    lastWritten = written ? end : undefined;
    for (const path of paths) {
      readPath(path.replace(/^\$HOME/, '~').replace(PLACEHOLDER, UNKNOWN), { before, after, written }, notes);
    }
  }
}

/** The words on either side of a path, and whether they say to write there. */
type Said = { before: string; after: string; written: boolean };

function readPath(path: string, { before, after, written }: Said, notes: Notes): void {
  // "Create issues/discussions" names no folder.
  const isPair = /^[a-z]+\/[a-z]+$/i.test(path) && /\b(create|write|generate|produce) $/i.test(before);
  if (!written) notes.load(path);
  else if (!isPair && !LIBRARY.test(path)) notes.write(path);
  const isScript = SCRIPT_NAME.test(path) || (OTHER_SCRIPT_NAME.test(path) && saysToRun(before, after));
  if (!isScript || saysNotToRun(before, after)) return;
  if (written || saysToCreate(before, after)) notes.created.add(basename(path));
  notes.add({ kind: 'script', path, optional: LIBRARY.test(path) || path.includes(UNKNOWN) });
}
