import { hole, holeName, isKnown, joinPaths, MAX_VALUES, nameOfHole, UNKNOWN } from '../text.ts';

export type Language = 'shell' | 'python' | 'javascript';

/** What a text is written in. `npm` is a package.json and `make` a Makefile, of which one task is read. */
export type Format = Language | 'prose' | 'settings' | 'npm' | 'make';

export type Write = {
  kind: 'write';
  path: string;
  /** `mkdir` is a folder that matters only when nothing is seen to go into it. Absent means that the path decides. */
  shape?: 'file' | 'folder' | 'mkdir';
  /** The name that the file gets if `path` is a folder, as with `cp`. */
  into?: string;
  /** It is a write only if this text, such as the mode of an `open`, turns out to match. */
  when?: { text: string; matches: RegExp };
};

export type ScriptUse = {
  kind: 'script';
  path: string;
  /** What may follow `path` in the file's name. */
  endings?: string[];
  /** How it is used. A script's own name or `#!` line overrides a language. */
  format?: Format;
  /** The script of a package.json or the target of a Makefile that is run; empty for the default one. */
  task?: string;
  /** Looked for beside the calling script first. */
  imported?: boolean;
  /** Its absence means nothing: it may be a library, or just a word. */
  optional?: boolean;
};

/** A spreadsheet, a tab, or both. */
export type SheetUse = { kind: 'sheet'; id?: string; tab?: string };

/** Text that may hold the address of a spreadsheet or a range of cells. */
export type SheetText = { kind: 'text'; text: string };

/** Something that a text would do. Its strings may have holes, and its paths start from `cwd`. */
export type Clue = (Write | ScriptUse | SheetUse | SheetText) & { line: number; cwd: string };

/** Code in another language inside a text, such as the argument of `python -c`. */
export type Embedded = { language: Language; source: string; line: number; cwd: string };

/** What a path looks like, where a value could as well be something else. */
export const PATH_LIKE = /^[^\n=]*(\/|\.[a-z]\w{0,7}$)/i;

/** The name of a file of settings. */
export const SETTINGS_NAME = /\.(json|ya?ml|toml|ini|cfg|conf|env)$|(^|\/)\.env\.\w+$/i;

/** The name of a variable, an option or a setting that holds a spreadsheet's id. */
const SHEET_ID_NAME = /(sheet|シート|^ss)[_.]?(id|key)$/i;

const MAX_CLUES = 1000;
/** In characters, with some for each value, as all of it may have to come from another thread at once. */
const ROOM_FOR_VALUES = 2_000_000;
const MAX_MEMBERS = 6;

/** What a reader has noted of one text so far, and where it stands. */
export class Notes {
  /** The text's own path, empty for a prompt or a soul. */
  readonly file: string;
  readonly clues: Clue[] = [];
  readonly embedded: Embedded[] = [];
  /** The values that names may have, for the holes of this text and of the others in a job. */
  readonly values = new Map<string, string[]>();
  /** The names of the scripts that a prompt or a soul asks to be made. */
  readonly created = new Set<string>();
  line = 1;
  cwd = '';
  /** How many positional arguments the script has declared. */
  operands = 0;
  /** Whether there was more than could be noted. */
  overflowed = false;
  #choices = 0;
  #room = ROOM_FOR_VALUES;

  constructor(file: string) {
    this.file = file;
  }

  add(clue: Write | ScriptUse | SheetUse | SheetText): void {
    if (this.clues.length < MAX_CLUES) this.clues.push({ ...clue, line: this.line, cwd: this.cwd });
    else this.overflowed = true;
  }

  write(path: string | undefined, details: Omit<Write, 'kind' | 'path'> = {}): void {
    if (path) this.add({ kind: 'write', path, ...details });
  }

  /** Notes a value that may name a spreadsheet, by its form or by the name that it is given. */
  consider(text: string, name = ''): void {
    if (SHEET_ID_NAME.test(name)) this.add({ kind: 'text', text: `/spreadsheets/d/${text}` });
    if (/spreadsheets\/|[^\s!]!\$?[A-Z\d\uFDD0]/.test(text)) this.add({ kind: 'text', text });
  }

  /** Notes that a file is read, in case it holds settings. */
  load(path: string | undefined): void {
    if (!path || path === UNKNOWN || (isKnown(path) && !SETTINGS_NAME.test(path))) return;
    this.add({ kind: 'script', path, format: 'settings', optional: true });
  }

  embed(language: Language, source: string, line = this.line): void {
    if (this.embedded.length < MAX_CLUES) this.embedded.push({ language, source, line, cwd: this.cwd });
    else this.overflowed = true;
  }

  changeFolder(path: string): void {
    this.cwd = joinPaths(this.cwd, path);
  }

  /** Adds a value to those that a name may have. */
  bind(name: string, text: string): void {
    const key = holeName(name);
    const known = this.values.get(key) ?? [];
    const value = known.length < MAX_VALUES ? text : UNKNOWN;
    if (known.includes(value)) return;
    this.#room -= 100 + key.length + value.length;
    if (this.#room < 0) this.overflowed = true;
    else this.values.set(key, [...known, value]);
  }

  /** Gives a name the value that it has when nothing else sets it. */
  bindDefault(name: string, text: string): void {
    this.bind(`${name}:default`, text);
  }

  /** A text that is any one of these. */
  either(texts: string[]): string {
    const name = `:${this.#choices++}:${this.file}`;
    for (const text of texts) this.bind(name, text);
    return hole(name);
  }

  /** A text that is `first`, or `fallback` where nothing gives `first` a value. */
  orElse(first: string, fallback: string): string {
    const name = nameOfHole(first);
    if (name === undefined) return this.either([first, fallback]);
    if (name === '') return fallback;
    this.bindDefault(name, fallback);
    return first;
  }
}

/** The name of the nth argument of a function or a script, or of the one with that keyword. */
export const argumentName = (callee: string, which: number | string): string =>
  `${callee.slice(callee.lastIndexOf('/') + 1)}@${which}`;

/** The name of a script's nth argument among those that are neither an option nor an option's value. */
export const operandName = (script: string, position: number): string => argumentName(script, `operand${position}`);

/** The name of a variable of the shell or the environment. */
export const variableName = (name: string): string => `env:${name}`;

/** The name of a command-line option, however it is spelt. */
export const optionName = (name: string): string => `option:${name.replace(/[-_]/g, '').toLowerCase()}`;

/** The name of a script's parsed options as a whole. */
export const OPTIONS_NAME = optionName('');

/** The name of whatever a script parses from a file. Its members are the settings of every file that the job loads. */
export const SETTINGS = 'settings:';

/** A hole for a member of whatever has this name, or one of these names. */
export function memberHole(owner: string, key: string): string {
  if (owner === OPTIONS_NAME) return hole(optionName(key));
  const names = owner.split(',').map((name) => `${name}.${key}`);
  return owner === '' || names.some((name) => name.split('.').length > MAX_MEMBERS) ? UNKNOWN : hole(names.join());
}
