import { extname } from 'node:path';
import { unmarked } from '../text.ts';
import { readCode } from './code/code.ts';
import { languageRunBy, SCRIPT_NAME } from './shell/commands.ts';
import { findMentions, type Mentioned, type MentionPatterns } from './mentions.ts';
import { type Format, type Language, Notes } from './notes.ts';
import { readSettings } from './settings.ts';
import { readMakefile, readPackage } from './shell/tasks.ts';
import { readProse } from './prose/prose.ts';
import { readShell } from './shell/shell.ts';

/** The most that is read of one script in bytes, and of a prompt or a soul in characters. */
export const MAX_SIZE = 256 * 1024;

const tidy = (source: string) =>
  unmarked(source)
    // In Shift_JIS and its kin, the second byte of a letter may be a backslash or a backtick.
    .replace(/\uFFFD[\\`|{}[\]]/g, '\uFFFD')
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n');

/** The language of a script, by its name or else by its `#!` line. */
export function languageOf(path: string, source: string): Language | undefined {
  if (SCRIPT_NAME.test(path)) {
    const ending = extname(path).toLowerCase();
    return ending === '.py' ? 'python' : ending.endsWith('sh') ? 'shell' : 'javascript';
  }
  return /^\uFEFF?#!(.{0,200})/.exec(source)?.[1]?.split(/\s+/).map(languageRunBy).find(Boolean);
}

/** A prompt, a soul, or a file with its own path, which it may refer to. */
export type Text = {
  source: string;
  format: Format;
  file: string;
  line: number;
  task?: string;
  /** The resources to look for. */
  mentions: MentionPatterns;
};

/** What a text would do. */
export type Reading = Pick<Notes, 'file' | 'clues' | 'values' | 'created' | 'overflowed'> & { resources: Mentioned[] };

/** Reads one text by itself, with no I/O. */
export function read({ source, format, file, line, task = '', mentions }: Text): Reading {
  const notes = new Notes(file);
  const text = tidy(source.slice(0, MAX_SIZE));
  notes.line = line;
  if (format === 'prose') readProse(text, notes);
  else if (format === 'settings') readSettings(text, notes);
  else if (format === 'npm') readPackage(text, task, notes);
  else if (format === 'make') readMakefile(text, task, notes);
  else notes.embed(format, text);
  // Of a file with many tasks, only those that are run count.
  const searched = format === 'npm' || format === 'make' ? notes.embedded : [{ source: text, line }];
  const resources = searched.flatMap((part) => findMentions(part.source, part.line, mentions));
  readEmbedded(notes, 3 * text.length);
  const { clues, values, created, overflowed } = notes;
  return { file, clues, values, created, resources, overflowed: overflowed || source.length > MAX_SIZE };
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
