import { readFile, stat } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import type { Place } from '../places.ts';
import { createMentionFinder, type Mentioned } from './mentions.ts';
import { SCRIPT_NAME } from './read/commands.ts';
import type { Language, Notes } from './read/notes.ts';
import { languageOf, MAX_SIZE, readInstructions, readScript } from './read/read.ts';
import { ROOT } from './text.ts';

/** A text that has been read. `label` names it in `file:line`; `created` are the scripts that it asks for. */
export type Source = { label: string; notes: Notes; resources: Mentioned[]; created?: Set<string> };

/** `program` is a file that is run and is no script in a language that can be read. */
export type Unread = 'unreadable' | 'too-large' | 'program';

export type Sources = {
  instructions(label: string, text: string, line: number): Source;
  script(place: Place, language: Language | undefined): Promise<Source | Unread>;
};

/** Reads texts for one survey, each of them once however many jobs use it. */
export function createSources(mentions: Record<string, string[]>): Sources {
  const findMentions = createMentionFinder(mentions);
  const mentioned = (text: string, first: number) =>
    findMentions(text.slice(0, MAX_SIZE)).map(({ name, line }) => ({ name, line: first + line }));
  const texts = new Map<string, Source>();
  const scripts = new Map<string, Promise<Source | Unread>>();

  async function load({ real, target: { path } }: Place, runAs: Language | undefined): Promise<Source | Unread> {
    // Opening a pipe would wait for ever.
    const stats = await stat(real).catch(() => undefined);
    if (!stats?.isFile()) return 'unreadable';
    if (stats.size > MAX_SIZE) return runAs || SCRIPT_NAME.test(path) ? 'too-large' : 'program';
    const text = await readFile(real, 'utf8').catch(() => undefined);
    if (text === undefined) return 'unreadable';
    const language = languageOf(path, text) ?? runAs;
    if (!language) return 'program';
    if (text.includes('\0')) return 'unreadable';
    const notes = readScript(text, language, isAbsolute(path) ? path : `${ROOT}/${path}`);
    return { label: path, notes, resources: mentioned(text, 1) };
  }

  return {
    instructions: (label, text, line) =>
      once(texts, `${label}:${line}:${text}`, () => ({
        label,
        ...readInstructions(text, line),
        resources: mentioned(text, line),
      })),
    script: (place, language) => once(scripts, place.real, () => load(place, language)),
  };
}

/** The value kept under a key, made on first use. */
export function once<T>(kept: Map<string, T>, key: string, make: () => T): T {
  const value = kept.get(key) ?? make();
  kept.set(key, value);
  return value;
}
