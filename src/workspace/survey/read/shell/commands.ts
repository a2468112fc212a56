import { basename } from 'node:path';
import { isKnown, joinPaths, UNKNOWN } from '../../text.ts';
import {
  argumentName,
  type Language,
  type Notes,
  operandName,
  optionName,
  PATH_LIKE,
  type ScriptUse,
  variableName,
} from '../notes.ts';
import { option, WRITERS } from './writers.ts';

/** The ending of a script's name. */
export const SCRIPT_NAME = /\.(sh|bash|zsh|py|[cm]?[jt]s|[jt]sx|gs)$/i;

/** The ending of a script in a language that is not read. */
export const OTHER_SCRIPT_NAME = /\.(rb|pl|php|r|lua|ps1|bat|cmd|vbs|ipynb|scpt|applescript)$/i;
const OTHER_INTERPRETER = /^(ruby|perl|php|Rscript|lua|pwsh|powershell|osascript|jupyter|papermill)$/;

/** `NAME=value`, as a shell reads it. */
export const ASSIGNMENT = /^([a-z_]\w*)(\+?)=(.*)$/is;

const INTERPRETERS: [name: RegExp, language: Language, inline: RegExp][] = [
  [/^((ba|z|da|k)?sh|source|\.)$/, 'shell', /^-[a-z]*c$/],
  [/^(python[\d.]*|pypy3?)$/, 'python', /^-c$/],
  [/^(node|tsx|ts-node|deno|bun|zx)$/, 'javascript', /^(-e|-p|--eval|--print|eval)$/],
];

const OPTION_WITH_VALUE = /^(-[a-z]*o|-[WXr]|--(import|require|loader|env-file))$/;

/** Commands that run the rest of their line. */
const WRAPPER =
  /^(sudo|env|nohup|time|timeout|nice|exec|command|xargs|caffeinate|npx|bunx|uv|poetry|pipenv|pnpm|yarn|cross-env|dotenv)$/;
const WRAPPER_WORD = /^(-.*|\d+[smh]?|run|exec|dlx|\{\})$/;

const RUNNER = /^(npm|pnpm|yarn|bun|make)$/;
const FOLDER_OPTION = /^(-C|--prefix|--cwd|--dir|--directory)$/;

/** Commands whose `-o` is always a file, and those whose `-o` never is. For the rest, its value must look like one. */
const O_IS_FILE = /^(curl|sort|pandoc|gcc|g\+\+|cc|clang|rustc|go)$/;
const O_IS_OTHER = /^([ef]?grep|rg|set|ssh|scp|rsync|ps|ls|find|test|\[\[?|mount|unzip|tar|echo|printf|kubectl|git)$/;
const OUTPUT_OPTION = /^(-o|--(out|output|dest|destination|export|log)(-?(file|filename|path|dir|document))?)$/i;

const interpreterOf = (program: string) => INTERPRETERS.find(([name]) => name.test(basename(program)));

/** The language that a program runs, if it is an interpreter. */
export const languageRunBy = (program: string): Language | undefined => interpreterOf(program)?.[1];

/** Whether a word is a command that this reader knows something about. */
export const isCommand = (word: string): boolean =>
  WRITERS.has(word) ||
  WRAPPER.test(word) ||
  RUNNER.test(word) ||
  OTHER_INTERPRETER.test(word) ||
  O_IS_FILE.test(word) ||
  languageRunBy(word) !== undefined;

/** Notes what one command would write and run. Gives the language of its input, when it would run that. */
export function readCommand(words: string[], notes: Notes): Language | undefined {
  let start = 0;
  let wrapped = false;
  for (const word of words) {
    if (RUNNER.test(word)) runTasks(word, words.slice(start + 1, start + 20), notes);
    if (word === 'dotenv') notes.load('.env');
    const [, name, , value = ''] = ASSIGNMENT.exec(word) ?? [];
    if (name) notes.bind(variableName(name), value);
    else if (WRAPPER.test(basename(word))) wrapped = true;
    else if (!wrapped || !WRAPPER_WORD.test(word)) break;
    start++;
  }
  const [program, ...rest] = words.slice(start);
  if (!program) return undefined;
  const name = basename(program);
  const args = splitOptions(rest);
  readOptions(name, args, notes);
  const writer = WRITERS.get(name);
  const interpreter =
    interpreterOf(program) ?? (/python/i.test(program) && !isKnown(name) ? INTERPRETERS[1] : undefined);
  const unread = OTHER_INTERPRETER.test(name) && args.find((arg) => OTHER_SCRIPT_NAME.test(arg));
  if (unread) run(unread, [], notes);
  else if (writer) writer({ args, operands: args.filter((arg) => !arg.startsWith('-')), notes });
  else if (interpreter) return interpret(interpreter, args, notes);
  else if (SCRIPT_NAME.test(name) || /^\.\.?\//.test(program)) run(program, args, notes);
  else if (!isKnown(program) && SCRIPT_NAME.test(args[0] ?? '')) run(args[0] ?? '', args.slice(1), notes);
  else if (!isKnown(program) || program.includes('/')) run(program, args, notes, { optional: true });
  else if (name === 'find') readFind(args, notes);
  else if (name === 'eval') notes.embed('shell', args.join(' '));
  else passArguments(program, args, notes);
  return undefined;
}

/** `--out=a` as `--out a`. */
const splitOptions = (words: string[]) => words.flatMap((word) => /^(--[\w-]+)=(.*)/s.exec(word)?.slice(1) ?? [word]);

/** Notes what the options of any command say: where its output goes, and what a script will find in them. */
function readOptions(command: string, args: string[], notes: Notes): void {
  for (const [index, arg] of args.entries()) {
    const before = args[index - 1] ?? '';
    notes.consider(arg, before.replaceAll('-', ''));
    if (arg.startsWith('-')) continue;
    if (/^--?\w/.test(before)) notes.bind(optionName(before), arg);
    if (/^--(tab|worksheet|sheet-name)$/.test(before)) notes.add({ kind: 'text', text: `'${arg}'!A1` });
    if (before === '--env-file') notes.load(arg);
    if (!OUTPUT_OPTION.test(before) || O_IS_OTHER.test(command)) continue;
    if (/dir$/i.test(before)) notes.write(arg, { shape: 'folder' });
    else notes.write(arg, O_IS_FILE.test(command) ? { shape: 'file' } : { when: { text: arg, matches: PATH_LIKE } });
  }
}

/** `find … -exec command {} ;` */
function readFind(args: string[], notes: Notes): void {
  const start = args.indexOf('-exec') + 1;
  const end = args.findIndex((arg, index) => index >= start && /^[;+]$/.test(arg));
  if (start === 0 || end === -1) return;
  const words = args.slice(start, end).map((word) => word.replaceAll('{}', UNKNOWN));
  if (!words.includes('-exec')) readCommand(words, notes);
}

/** Notes the targets of a Makefile, or the script of a package.json, that a command names. */
function runTasks(runner: string, words: string[], notes: Notes): void {
  const args = splitOptions(words);
  const folder = option(args, FOLDER_OPTION) ?? '';
  const isName = (arg: string, before = '') => !/^-|=/.test(arg) && before !== '-f' && !FOLDER_OPTION.test(before);
  const names = args.filter((arg, index) => isName(arg, args[index - 1]));
  const use = (file: string, format: 'make' | 'npm', task: string) =>
    notes.add({ kind: 'script', path: joinPaths(folder, file), format, task, optional: true });
  if (runner === 'make') {
    for (const task of names.length > 0 ? names : ['']) use(option(args, /^-f$/) ?? 'Makefile', 'make', task);
    return;
  }
  const task = names.find((name) => !/^run(-script)?$/.test(name));
  if (task) use('package.json', 'npm', task);
}

function interpret([, language, inline]: (typeof INTERPRETERS)[number], args: string[], notes: Notes) {
  for (const [index, arg] of args.entries()) {
    const next = args[index + 1] ?? UNKNOWN;
    if (arg === '-' || (arg === '-s' && language === 'shell')) break;
    if (inline.test(arg)) notes.embed(language, next);
    else if (arg === '-m') {
      const path = next.replaceAll('.', '/');
      notes.add({ kind: 'script', path, endings: ['.py', '/__main__.py'], optional: true });
      passArguments(`${path}.py`, args.slice(index + 2), notes);
    } else if (/^(-|run$)/.test(arg) || OPTION_WITH_VALUE.test(args[index - 1] ?? '')) continue;
    else {
      // What is sourced or run under another name is mostly a profile, a virtual environment or a subcommand.
      const endings = language === 'javascript' ? ['', '.js', '/index.js'] : undefined;
      run(arg, args.slice(index + 1), notes, {
        format: language,
        endings,
        optional: isKnown(arg) && !SCRIPT_NAME.test(arg),
      });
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
  const operands = args.filter((arg, index) => !arg.startsWith('-') && !args[index - 1]?.startsWith('-'));
  for (const [index, arg] of operands.slice(0, 9).entries()) notes.bind(operandName(callee, index + 1), arg);
}
