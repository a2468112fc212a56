import { extname } from 'node:path';
import { unmarked } from '../text.ts';
import { readCode } from './code.ts';
import { languageRunBy, SCRIPT_NAME } from './commands.ts';
import { type Language, Notes } from './notes.ts';
import { readProse } from './prose.ts';
import { readShell } from './shell.ts';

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

/** What a script would do. `file` is its path, which it may refer to. */
export function readScript(source: string, language: Language, file: string): Notes {
  const notes = new Notes(file);
  notes.embed(language, tidy(source));
  readEmbedded(notes, 3 * source.length);
  return notes;
}

/** What a prompt or a soul says to do, and the names of the scripts that it asks to be made. */
export function readInstructions(text: string, firstLine: number): { notes: Notes; created: Set<string> } {
  const notes = new Notes('');
  notes.line = firstLine;
  notes.overflowed = text.length > MAX_SIZE;
  const created = readProse(tidy(text.slice(0, MAX_SIZE)), notes);
  readEmbedded(notes, 3 * text.length);
  return { notes, created };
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
