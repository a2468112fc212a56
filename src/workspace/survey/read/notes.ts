import { addValue, hole, holeName, joinPaths, nameOfHole } from '../text.ts';

export type Language = 'shell' | 'python' | 'javascript';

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
  /** How it is run, for a file whose name does not say. */
  language?: Language;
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

const MAX_CLUES = 1000;

/** What a reader has noted of one text so far, and where it stands. */
export class Notes {
  /** The text's own path, empty for a prompt or a soul. */
  readonly file: string;
  readonly clues: Clue[] = [];
  readonly embedded: Embedded[] = [];
  /** The values that names may have, for the holes of this text and of the others in a job. */
  readonly values = new Map<string, string[]>();
  line = 1;
  cwd = '';
  /** Whether there was more than could be noted. */
  overflowed = false;
  #choices = 0;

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
    if (/(sheet|^ss)_?(id|key)$/i.test(name)) this.add({ kind: 'text', text: `/spreadsheets/d/${text}` });
    if (/spreadsheets\/|[^\s!]!\$?[A-Z\d\uFDD0]/.test(text)) this.add({ kind: 'text', text });
  }

  embed(language: Language, source: string, line = this.line): void {
    if (this.embedded.length < MAX_CLUES) this.embedded.push({ language, source, line, cwd: this.cwd });
    else this.overflowed = true;
  }

  changeFolder(path: string): void {
    this.cwd = joinPaths(this.cwd, path);
  }

  bind(name: string, text: string): void {
    addValue(this.values, holeName(name), text);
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

/** The name of a variable of the shell or the environment. */
export const variableName = (name: string): string => `env:${name}`;

/** The name of a command-line option, however it is spelt. */
export const optionName = (name: string): string => `option:${name.replace(/[-_]/g, '').toLowerCase()}`;
