import { basename } from 'node:path';
import { concat, hole, isKnown, joinPaths, parentOf, ROOT, SCRATCH, UNKNOWN } from '../../text.ts';
import { ASSIGNMENT, readCommand } from './commands.ts';
import { Cursor } from '../cursor.ts';
import { argumentName, type Language, type Notes, optionName, SETTINGS, variableName } from '../notes.ts';

const MAX_NESTING = 40;
const KEYWORD = /^(if|then|elif|else|fi|while|until|do|done|esac|!|\{|\})$/;
const DECLARATION = /^(export|local|readonly|declare|typeset)$/;

type HereDocument = { end: string; expands: boolean; language?: Language };

/** Notes what a shell script would write and run, following its variables from top to bottom. */
export function readShell(source: string, notes: Notes): void {
  const cursor = new Cursor(source, notes.line);
  const variables = new Map([
    ['HOME', '~'],
    ['TMPDIR', SCRATCH],
    ['RANDOM', UNKNOWN],
    ['0', notes.file || UNKNOWN],
    ['BASH_SOURCE', notes.file || UNKNOWN],
  ]);
  /** For each open brace, the function whose arguments `$1` and the rest are. */
  const functions: string[] = [];
  const folders: string[] = [];
  const unused = new Set<string>();
  let declared: string | undefined;
  /** The pattern of the `case` branch that is being read, which may be one of the script's options. */
  let branch = '';
  let documents: HereDocument[] = [];
  let nesting = 0;
  let inBackticks = false;

  function variable(name: string): string {
    unused.delete(name);
    if (name === 'PWD') return joinPaths(ROOT, notes.cwd);
    if (name === 'OPTARG' || (name === '2' && branch.startsWith('-'))) return hole(optionName(branch));
    if (/^[1-9]$/.test(name)) return hole(argumentName(functions.at(-1) ?? notes.file, name));
    return variables.get(name) ?? hole(variableName(name));
  }

  /** A value that is replaced before any use was set in another branch, so either may hold. */
  function assign(name: string, value: string): void {
    const earlier = unused.has(name) && variables.get(name);
    if (!earlier) variables.set(name, value);
    else if (value === hole(optionName(branch))) variables.set(name, notes.orElse(value, earlier));
    else variables.set(name, notes.either([earlier, value]));
    unused.add(name);
    notes.bind(variableName(name), value);
    notes.consider(value, name);
  }

  /** Runs `read` one level down, or gives up on a text that is nested beyond all use. */
  function nested(read: () => string): string {
    if (nesting >= MAX_NESTING) return UNKNOWN;
    nesting++;
    const text = read();
    nesting--;
    return text;
  }

  function subshell(close: string): string {
    const outer = { cwd: notes.cwd, inBackticks };
    inBackticks = close === '`';
    const output = nested(() => commands(close));
    notes.cwd = outer.cwd;
    inBackticks = outer.inBackticks;
    return output;
  }

  function expansion(): string {
    if (cursor.skip('((')) return cursor.through('))') && UNKNOWN;
    if (cursor.skip('(')) return subshell(')');
    const simple = cursor.take(/[a-z_]\w*|[\d@*#?$!]/iy)?.[0];
    if (simple) return variable(simple);
    const [, name, operator] = cursor.take(/\{(\w*)(?:\[0\])?(:?[-=?]|(?:%\/\*?|(?::[aA])?:h)(?=\}))?/y) ?? [];
    if (name === undefined) return '$';
    const rest = nested(() => word('}'));
    if (!operator) return rest === '' ? variable(name) : UNKNOWN;
    // zsh has `:h` for the folder of a path.
    if (operator === '%/*' || operator.endsWith(':h')) return parentOf(variable(name));
    if (!/[-=]/.test(operator) || (variables.has(name) && isKnown(variable(name)))) return variable(name);
    const value = notes.orElse(variable(name), rest);
    if (operator.endsWith('=')) variables.set(name, value);
    return value;
  }

  /** One word, or with `close` the rest of a quotation or of a `${…}`. */
  function word(close?: '"' | '}'): string {
    let text = '';
    while (!cursor.done) {
      if (!close && (/[ \t\n;&|<>()]/.test(cursor.peek()) || (inBackticks && cursor.peek() === '`'))) break;
      const char = cursor.next();
      if (char === close) break;
      let part = char;
      if (char === '\\') part = cursor.next().replace('\n', '');
      else if (char === '$') part = expansion();
      else if (char === '`') part = subshell('`');
      else if (char === '"') part = nested(() => word('"'));
      else if (char === "'" && close !== '"') part = cursor.through("'");
      else part += cursor.take(/[\w./-]*/y)?.[0] ?? '';
      text = concat(text, part);
    }
    return text;
  }

  function redirect(operator: string): void {
    cursor.take(/[ \t]*/y);
    const expands = !/["'\\]/.test(cursor.peek());
    const line = cursor.line;
    const target = word();
    notes.line = line;
    if (operator === '<<' || operator === '<<-') documents.push({ end: target, expands });
    else if (operator.includes('>') && !/^(\d+|-)$/.test(target)) notes.write(target, { shape: 'file' });
  }

  function readDocuments(): void {
    for (const { end, expands, language } of documents) {
      const first = cursor.line;
      const lines: string[] = [];
      while (!cursor.done) {
        notes.line = cursor.line;
        const line = cursor.through('\n');
        if (line.trim() === end) break;
        lines.push(expands ? concat(line.replace(/\$\{?(\w+)\}?/g, (_, name: string) => variable(name))) : line);
        if (!language) notes.consider(concat(lines.at(-1) ?? ''));
      }
      if (language) notes.embed(language, lines.join('\n'), first);
    }
    documents = [];
  }

  /** Carries out what the shell itself does of a command, and gives what the command would print. */
  function execute(words: string[]): string {
    const [name = '', ...args] = words;
    const operands = args.filter((arg) => !arg.startsWith('-'));
    const [operand = UNKNOWN] = operands;
    if (DECLARATION.test(name) || words.every((one) => ASSIGNMENT.test(one))) {
      for (const [, key, adds, value = ''] of words.map((one) => ASSIGNMENT.exec(one) ?? [])) {
        if (key) assign(key, adds ? concat(variable(key), value) : value);
      }
    } else if (name === 'for') {
      const values = args.slice(2).map((arg) => arg.replace(/[*?]|\{[^{}]*\}/g, UNKNOWN));
      variables.set(operand, notes.either(values));
    } else if (name === 'read') for (const key of operands) variables.set(key, UNKNOWN);
    else if (name === 'cd' || name === 'pushd') {
      folders.push(notes.cwd);
      if (args[0] === '-') notes.cwd = folders.at(-2) ?? '';
      else notes.changeFolder(operands[0] ?? '~');
    } else if (name === 'popd') notes.cwd = folders.pop() ?? '';
    else if (name === 'pwd') return variable('PWD');
    else if (name === 'mktemp') return SCRATCH;
    else if (name === 'dirname') return parentOf(operand);
    else if (name === 'basename') return isKnown(operand) ? basename(operand, operands[1]) : UNKNOWN;
    else if (name === 'realpath' || name === 'readlink') return operand;
    else if (name === 'jq' || name === 'yq') {
      notes.load(operands[1]);
      return /^(\.\w+)+$/.test(operand) ? hole(SETTINGS + operand) : UNKNOWN;
    } else {
      const language = readCommand(words, notes);
      const document = documents.at(-1);
      if (document) document.language ??= language;
    }
    return UNKNOWN;
  }

  /** Reads commands up to `close`, and gives what the last would print. */
  function commands(close?: string): string {
    let output = UNKNOWN;
    let words: string[] = [];
    let line = cursor.line;
    let comparing = false;
    const finish = () => {
      notes.line = line;
      if (words.length > 0) output = execute(words);
      words = [];
    };
    while (cursor.take(/([ \t]|\\\n)*(#.*)?/y) && !cursor.done && !(close && cursor.skip(close))) {
      if (words.length === 0) line = cursor.line;
      const operator = cursor.take(/(?:\d|&)?(<<<|<<-?|<&|<>|>>|>\||>&|[<>](?!\())/y)?.[1];
      if (operator) {
        if (!comparing) redirect(operator);
      } else if (cursor.skip('((')) cursor.through('))');
      else if (cursor.take(/\([ \t]*\)/y)) declared = words.splice(0).at(-1);
      else if (cursor.take(/[<>]?\(/y)) {
        // After `NAME=` it opens an array, whose words are no command.
        if (words.at(-1)?.endsWith('=')) words.push(concat(words.pop() ?? '', cursor.through(')') && UNKNOWN));
        else subshell(')');
      } else if (cursor.skip(')')) branch = words.splice(0).at(-1) ?? '';
      else if (cursor.take(/[;&|]/y)) finish();
      else if (cursor.skip('\n')) {
        finish();
        comparing = false;
        readDocuments();
      } else {
        const text = word();
        if (text === 'esac') branch = '';
        if (text === '[[' || text === ']]') comparing = text === '[[';
        if (text === '{' && words[0] === 'function') declared = words.splice(0).at(-1);
        if (words.length > 0 || !KEYWORD.test(text)) words.push(text);
        else if (text === '}') functions.pop();
        else if (text === '{') {
          functions.push(declared ?? functions.at(-1) ?? notes.file);
          declared = undefined;
        }
      }
    }
    finish();
    return output;
  }

  commands();
}
