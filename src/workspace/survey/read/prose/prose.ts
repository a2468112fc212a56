import { basename } from 'node:path';
import { UNKNOWN } from '../../text.ts';
import { isCommand, SCRIPT_NAME } from '../shell/commands.ts';
import type { Language, Notes } from '../notes.ts';
import { pathsIn } from './paths.ts';
import { saysToCreate, saysToWrite } from './verbs.ts';

/** How much of a sentence, on either side of a path, can speak of it. */
const REACH = 160;
const FENCES: [RegExp, Language][] = [
  [/^(sh|bash|zsh|shell|console)$/, 'shell'],
  [/^py(thon3?)?$/, 'python'],
  [/^(js|ts|javascript|typescript|gs)$/, 'javascript'],
];
const BARE_COMMAND =
  /(?<![\w./-])(?:cd [\w./~-]{1,200} && )?(?:python3?|node|bash|sh|tsx) +[\w./~-]{1,200}\.(?:py|sh|[cm]?[jt]s)\b(?: +(?!(?:and|then|to|for|with|in|on|from|which|that|so|as|if|when|after|before|first|once|again|now)\b)[\w./~=>&|-]*[\w/>&|])*/g;
const PLACEHOLDER = /<[^<>]*>|\$?\{\w*\}|\$\w+|\*+|YYYY[\w-]*/g;
const LIST_GAP = /^[\s,、]*(?:and|or|と|および|や)?\s*$/;
const LIBRARY = /^([A-Z]\w*|node|next|nuxt|vue|react|three|d3|p5|chart|express|discord)\.js$/;
const TAB =
  /\b(?:tab|worksheet)(?: (?:named|called))?:? ["“'`]([^"”'`]{1,100})["”'`]|["“'`「]([^"“”'`「」]{1,100})["”'`」] ?(?:tab\b|worksheet\b|タブ|シート)|(?:タブ|(?<!スプレッド)シート)名?[は:： ]{0,3}「([^「」]{1,100})」|\b[Tt]he ([A-Z][\w-]{0,40}) tab\b|\b[Tt]ab:? ([A-Z][\w-]{0,40})/g;
const SHEET_ID = /(?:sheet|シート)[^\n/]{0,20}?(?<![\w-])(1[\w-]{29,60})(?![\w-])/gi;

function isCommandLine(text: string): boolean {
  const [word = '', next] = text.trim().split(/\s+/, 2);
  return (
    next !== undefined && (isCommand(word) || /^(cd|echo|cat|\.\/.+|[A-Z_]+=.*)$/.test(word) || SCRIPT_NAME.test(word))
  );
}

/** Notes what a prompt or a soul says to run, write and open. Gives the names of the scripts that it asks for. */
export function readProse(source: string, notes: Notes): Set<string> {
  const created = new Set<string>();
  const firstLine = notes.line;
  let block: { language: Language | undefined; lines: string[]; line: number } | undefined;
  const endBlock = () => {
    if (block?.language) notes.embed(block.language, block.lines.join('\n'), block.line);
    block = undefined;
  };
  let heading = '';
  for (const [index, line] of source.split('\n').entries()) {
    notes.line = firstLine + index;
    const fence = /^\s*(?:```|~~~)\s*(\w*)[^`]*$/.exec(line.slice(0, REACH))?.[1];
    if (fence !== undefined) {
      if (block) endBlock();
      else block = { language: FENCES.find(([tag]) => tag.test(fence))?.[1], lines: [], line: notes.line + 1 };
    } else if (block?.language) block.lines.push(line.replace(/^\$ /, ''));
    else if (block && isCommandLine(line.replace(/^\$ /, ''))) notes.embed('shell', line.replace(/^\$ /, ''));
    else {
      // The items of a list go on from the line that leads into it, as after "Save these to:".
      const item = /^\s{0,8}(?:[-*・]|\d+\.)\s*(.*)/.exec(line)?.[1];
      const bare = item !== undefined && pathsIn(item.slice(0, REACH))[0]?.start === 0;
      readLine(bare ? `${heading} ${item}` : line, notes, created);
      if (item === undefined && line.trim())
        heading = /[:：]$/.test(line.trimEnd()) ? (/[^./]*$/.exec(line.slice(-REACH))?.[0] ?? '') : '';
    }
  }
  endBlock();
  return created;
}

function readLine(line: string, notes: Notes, created: Set<string>): void {
  const run = (command: string) => {
    notes.embed('shell', command);
    return 'it';
  };
  const prose = line
    .replace(/`([^`]+)`/g, (span, code: string) => (isCommandLine(code) ? run(code) : span))
    .replace(BARE_COMMAND, run)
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
  for (const sentence of prose.split(/(?<=[.!?])\s|[。！？]/)) readSentence(sentence, notes, created);
}

function readSentence(sentence: string, notes: Notes, created: Set<string>): void {
  const mentions = pathsIn(sentence);
  // Paths in a row, as in "a.md and b.md", share the words on either side of them.
  for (let first = 0, last = 0; first < mentions.length; first = ++last) {
    const joined = (at: number) =>
      LIST_GAP.test(sentence.slice(mentions[at]?.end, mentions[at + 1]?.start).slice(0, 20));
    while (last + 1 < mentions.length && joined(last)) last++;
    const { start = 0 } = mentions[first] ?? {};
    const { end = 0 } = mentions[last] ?? {};
    const before = sentence.slice(Math.max(start - REACH, 0), start);
    const after = sentence.slice(end, end + REACH);
    const written = saysToWrite(before, after);
    for (const mention of mentions.slice(first, last + 1)) {
      const path = mention.path.replace(/^\$HOME/, '~').replace(PLACEHOLDER, UNKNOWN);
      const isPair = /^[a-z]+\/[a-z]+$/i.test(path) && /\b(create|write|generate|produce) $/i.test(before);
      if (written && !isPair && !LIBRARY.test(path)) notes.write(path);
      if (!SCRIPT_NAME.test(path)) continue;
      if (written || saysToCreate(before, after)) created.add(basename(path));
      notes.add({ kind: 'script', path, optional: LIBRARY.test(path) || path.includes(UNKNOWN) });
    }
  }
}
