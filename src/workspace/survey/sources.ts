import { readFile, stat } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import type { Place } from '../places.ts';
import { createMentionFinder, type Mentioned } from './mentions.ts';
import { readAside } from './read/aside.ts';
import { SCRIPT_NAME } from './read/shell/commands.ts';
import type { Language } from './read/notes.ts';
import { languageOf, MAX_SIZE, type Reading, type Text } from './read/read.ts';
import { ROOT } from './text.ts';

/** A text that has been read. `label` names it in `file:line`. */
export type Source = { label: string; notes: Reading; resources: Mentioned[] };

/** `program` is a file that is run and is no script in a language that can be read. */
export type Unread = 'unreadable' | 'too-large' | 'program';

export type Sources = {
  instructions(label: string, text: string, line: number): Promise<Source>;
  script(place: Place, language: Language | undefined): Promise<Source | Unread>;
};

/** Reads texts for one survey, each of them once however many jobs use it. */
export function createSources(mentions: Record<string, string[]>): Sources {
  const findMentions = createMentionFinder(mentions);
  const texts = new Map<string, Promise<Source>>();
  const scripts = new Map<string, Promise<Source | Unread>>();

  async function sourceOf(label: string, text: Text): Promise<Source> {
    const resources = findMentions(text.source.slice(0, MAX_SIZE)).map((one) => ({
      ...one,
      line: text.line + one.line,
    }));
    return { label, resources, notes: await readAside(text) };
  }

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
    return sourceOf(path, { source: text, language, file: isAbsolute(path) ? path : `${ROOT}/${path}`, line: 1 });
  }

  return {
    instructions: (label, source, line) =>
      once(texts, `${label}:${line}:${source}`, () => sourceOf(label, { source, language: 'prose', file: '', line })),
    script: (place, language) => once(scripts, place.real, () => load(place, language)),
  };
}

/** The value kept under a key, made on first use. */
export function once<T>(kept: Map<string, T>, key: string, make: () => T): T {
  let value = kept.get(key);
  if (value === undefined) kept.set(key, (value = make()));
  return value;
}
