import { extname } from 'node:path';
import { unmarked } from '../text.ts';
import { readCode } from './code/code.ts';
import { languageRunBy, SCRIPT_NAME } from './shell/commands.ts';
import { type Language, Notes } from './notes.ts';
import { readProse } from './prose/prose.ts';
import { readShell } from './shell/shell.ts';

/** The most that is read of one script in bytes, and of a prompt or a soul in characters. */
export const MAX_SIZE = 256 * 1024;

const tidy = (source: string) =>
  unmarked(source)
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n');

/** The language of a script, by its name or else by its `#!` line. */
export function languageOf(path: string, source: string): Language | undefined {
  if (SCRIPT_NAME.test(path)) {
    const ending = extname(path).toLowerCase();
    return ending === '.py' ? 'python' : ending.endsWith('sh') ? 'shell' : 'javascript';
  }
  return /^#!(.{0,200})/.exec(source)?.[1]?.split(/\s+/).map(languageRunBy).find(Boolean);
}

/** A prompt, a soul, or a script with its own path, which it may refer to. */
export type Text = { source: string; language: Language | 'prose'; file: string; line: number };

/** What a text would do. `created` are the names of the scripts that a prompt or a soul asks to be made. */
export type Reading = Pick<Notes, 'file' | 'clues' | 'values' | 'overflowed'> & { created: Set<string> };

/** Reads one text by itself, with no I/O. */
export function read({ source, language, file, line }: Text): Reading {
  const notes = new Notes(file);
  const text = tidy(source.slice(0, MAX_SIZE));
  notes.line = line;
  if (language !== 'prose') notes.embed(language, text);
  const created = language === 'prose' ? readProse(text, notes) : new Set<string>();
  readEmbedded(notes, 3 * text.length);
  const { clues, values, overflowed } = notes;
  return { file, clues, values, created, overflowed: overflowed || source.length > MAX_SIZE };
}

/** Reads code, and the code in that code, up to a total length that keeps the time linear. */
function readEmbedded(notes: Notes, length: number): void {
  let left = length + 10_000;
  for (const { language, source, line, cwd } of notes.embedded) {
    left -= source.length;
    if (left < 0) break;
    Object.assign(notes, { line, cwd });
    if (language === 'shell') readShell(source, notes);
    else readCode(source, notes, language === 'python');
  }
  notes.overflowed ||= left < 0;
  notes.clues.sort((a, b) => a.line - b.line);
}
