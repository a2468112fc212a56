import { basename } from 'node:path';
import { isKnown, UNKNOWN } from '../../text.ts';
import {
  argumentName,
  type Language,
  type Notes,
  optionName,
  PATH_LIKE,
  type ScriptUse,
  variableName,
} from '../notes.ts';

/** The ending of a script's name. */
export const SCRIPT_NAME = /\.(sh|bash|zsh|py|[cm]?[jt]s|[jt]sx|gs)$/i;

/** `NAME=value`, as a shell reads it. */
export const ASSIGNMENT = /^([a-z_]\w*)(\+?)=(.*)$/is;

const INTERPRETERS: [name: RegExp, language: Language, inline: RegExp][] = [
  [/^((ba|z|da|k)?sh|source|\.)$/, 'shell', /^-[a-z]*c$/],
  [/^(python[\d.]*|pypy3?)$/, 'python', /^-c$/],
  [/^(node|tsx|ts-node|deno|bun|zx)$/, 'javascript', /^(-e|-p|--eval|--print|eval)$/],
];

/** Commands that run the rest of their line. */
const WRAPPER =
  /^(sudo|env|nohup|time|timeout|nice|exec|command|xargs|caffeinate|npx|bunx|uv|poetry|pipenv|pnpm|yarn)$/;
const WRAPPER_WORD = /^(-.*|\d+[smh]?|run|exec|dlx|\{\})$/;

/** Commands whose `-o` is always a file, and those whose `-o` never is. For the rest, its value must look like one. */
const O_IS_FILE = /^(curl|sort|pandoc|gcc|g\+\+|cc|clang|rustc|go)$/;
const O_IS_OTHER = /^([ef]?grep|rg|set|ssh|scp|rsync|ps|ls|find|test|\[\[?|mount|unzip|tar|echo|printf|kubectl|git)$/;
const OUTPUT_OPTION = /^(-o|--(out|output|dest|destination|export|log)(-?(file|filename|path|dir|document))?)$/i;

type Command = { args: string[]; operands: string[]; notes: Notes };

const option = (args: string[], name: RegExp) => args.find((_, index) => name.test(args[index - 1] ?? ''));

function copy({ args, operands, notes }: Command): void {
  const folder = option(args, /^(-t|--target-directory)$/);
  if (folder) return notes.write(folder, { shape: 'folder' });
  if (args.some((arg) => /^(-[a-z]*[rRa][a-z]*|--recursive)$/.test(arg))) return last({ args, operands, notes });
  for (const source of operands.slice(0, -1)) notes.write(operands.at(-1), { into: basename(source) });
}

function last({ operands, notes }: Command): void {
  if (operands.length > 1) notes.write(operands.at(-1));
}

function each({ operands, notes }: Command): void {
  for (const path of operands) notes.write(path, { shape: 'file' });
}

function inPlace({ args, notes }: Command): void {
  if (!args.some((arg) => /^(-[a-zE]{0,3}i|--in-place)/.test(arg))) return;
  const isProgramOption = (arg = '') => /^-[a-zE]*[ef]$/.test(arg);
  const words = args.filter((arg, index) => arg !== '' && !arg.startsWith('-') && !isProgramOption(args[index - 1]));
  each({ args, notes, operands: args.some(isProgramOption) ? words : words.slice(1) });
}

const WRITERS = new Map<string, (command: Command) => void>(
  Object.entries({
    cp: copy,
    mv: copy,
    install: ({ args, ...rest }) => {
      if (!args.includes('-d')) last({ args, ...rest });
    },
    ln: last,
    rsync: last,
    scp: last,
    ffmpeg: last,
    convert: last,
    magick: last,
    tee: each,
    touch: each,
    sed: inPlace,
    perl: inPlace,
    mkdir: ({ operands, notes }) => {
      for (const path of operands) if (!/^\d{1,4}$/.test(path)) notes.write(path, { shape: 'mkdir' });
    },
    dd: ({ args, notes }) => notes.write(args.find((arg) => arg.startsWith('of='))?.slice(3), { shape: 'file' }),
    zip: ({ operands, notes }) => notes.write(operands[0], { shape: 'file' }),
    unzip: ({ args, notes }) => notes.write(option(args, /^-d$/), { shape: 'folder' }),
    tar: ({ args, notes }) => {
      if (/^(-?[a-z]*x|--extract)/.test(args[0] ?? '')) notes.write(option(args, /^-C$/), { shape: 'folder' });
      else if (/^(-?[a-z]*[cru]|--create)/.test(args[0] ?? '')) notes.write(option(args, /^(-?[a-zJ]{0,5}f|--file)$/));
    },
    curl: ({ args, notes }) => notes.write(option(args, /^-[a-zA-Z]+o$/), { shape: 'file' }),
    wget: ({ args, notes }) => {
      notes.write(option(args, /^-[a-z]*O$/), { shape: 'file' });
      notes.write(option(args, /^(-P|--directory-prefix)$/), { shape: 'folder' });
    },
  } satisfies Record<string, (command: Command) => void>),
);

const interpreterOf = (program: string) => INTERPRETERS.find(([name]) => name.test(basename(program)));

/** The language that a program runs, if it is an interpreter. */
export const languageRunBy = (program: string): Language | undefined => interpreterOf(program)?.[1];

/** Whether a word is a command that this reader knows something about. */
export const isCommand = (word: string): boolean =>
  WRITERS.has(word) || WRAPPER.test(word) || O_IS_FILE.test(word) || languageRunBy(word) !== undefined;

/** Notes what one command would write and run. Gives the language of its input, when it would run that. */
export function readCommand(words: string[], notes: Notes): Language | undefined {
  let start = 0;
  let wrapped = false;
  for (const word of words) {
    const [, name, , value = ''] = ASSIGNMENT.exec(word) ?? [];
    if (name) notes.bind(variableName(name), value);
    else if (WRAPPER.test(basename(word))) wrapped = true;
    else if (!wrapped || !WRAPPER_WORD.test(word)) break;
    start++;
  }
  const [program, ...rest] = words.slice(start);
  if (!program) return undefined;
  const name = basename(program);
  const args = rest.flatMap((arg) => /^(--[\w-]+)=(.*)/s.exec(arg)?.slice(1) ?? [arg]);
  for (const [index, arg] of args.entries()) {
    const before = args[index - 1] ?? '';
    notes.consider(arg, before.replaceAll('-', ''));
    if (arg.startsWith('-')) continue;
    if (/^--?\w/.test(before)) notes.bind(optionName(before), arg);
    if (/^--(tab|worksheet|sheet-name)$/.test(before)) notes.add({ kind: 'text', text: `'${arg}'!A1` });
    if (!OUTPUT_OPTION.test(before) || O_IS_OTHER.test(name)) continue;
    if (/dir$/i.test(before)) notes.write(arg, { shape: 'folder' });
    else notes.write(arg, O_IS_FILE.test(name) ? { shape: 'file' } : { when: { text: arg, matches: PATH_LIKE } });
  }
  const writer = WRITERS.get(name);
  const interpreter =
    interpreterOf(program) ?? (/python/i.test(program) && !isKnown(name) ? INTERPRETERS[1] : undefined);
  if (writer) writer({ args, operands: args.filter((arg) => !arg.startsWith('-')), notes });
  else if (interpreter) return interpret(interpreter, args, notes);
  else if (SCRIPT_NAME.test(name) || /^\.\.?\//.test(program)) run(program, args, notes);
  else if (!isKnown(program) && SCRIPT_NAME.test(args[0] ?? '')) run(args[0] ?? '', args.slice(1), notes);
  else if (!isKnown(program) || program.includes('/')) run(program, args, notes, { optional: true });
  else if (name === 'eval') notes.embed('shell', args.join(' '));
  else passArguments(program, args, notes);
  return undefined;
}

function interpret([, language, inline]: (typeof INTERPRETERS)[number], args: string[], notes: Notes) {
  for (const [index, arg] of args.entries()) {
    const next = args[index + 1] ?? UNKNOWN;
    if (arg === '-' || (arg === '-s' && language === 'shell')) break;
    if (inline.test(arg)) notes.embed(language, next);
    else if (arg === '-m')
      notes.add({ kind: 'script', path: next.replaceAll('.', '/'), endings: ['.py', '/__main__.py'], optional: true });
    else if (
      /^(-|run$)/.test(arg) ||
      /^(-[a-z]*o|-[WXr]|--(import|require|loader|env-file))$/.test(args[index - 1] ?? '')
    )
      continue;
    else {
      // What is sourced or run under another name is mostly a profile, a virtual environment or a subcommand.
      const endings = language === 'javascript' ? ['', '.js', '/index.js'] : undefined;
      run(arg, args.slice(index + 1), notes, { language, endings, optional: isKnown(arg) && !SCRIPT_NAME.test(arg) });
    }
    return undefined;
  }
  return language;
}

function run(path: string, args: string[], notes: Notes, how: Partial<ScriptUse> = {}): void {
  notes.add({ ...how, kind: 'script', path });
  passArguments(path, args, notes);
}

function passArguments(callee: string, args: string[], notes: Notes): void {
  for (const [index, arg] of args.slice(0, 9).entries()) {
    notes.bind(argumentName(callee, index + 1), arg.startsWith('-') ? UNKNOWN : arg);
  }
}
