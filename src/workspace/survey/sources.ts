import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import { inSlice } from '../disk/pace.ts';
import { memo } from '../memo.ts';
import type { Place } from '../places.ts';
import { mentionPatterns } from './read/mentions.ts';
import type { Format, ScriptUse } from './read/notes.ts';
import { languageOf, MAX_SIZE, read, type Reading, type Text } from './read/read.ts';
import { SCRIPT_NAME } from './read/shell/commands.ts';
import { ROOT } from './text.ts';

/** A text that has been read. `label` names it in `file:line`. A `garbled` one is not UTF-8, and was read in part. */
export type Source = { label: string; format: Format; notes: Reading; garbled?: boolean };

/** `program` is a file that is run and is no script in a language that can be read. */
export type Unread = 'unreadable' | 'too-large' | 'program';

export type Sources = {
  instructions(label: string, text: string, line: number): Promise<Source>;
  script(place: Place, use: ScriptUse): Promise<Source | Unread>;
};

/** A text longer than this could keep the event loop waiting, so another thread reads it. */
const AT_ONCE = 8 * 1024;
const YAML_AT_ONCE = 2 * 1024;

/** Other files that a script parses are mostly data, in which the name of a resource means nothing. */
const CONFIGURATION = /config|setting|設定/i;

async function readAside(text: Text): Promise<Reading> {
  if (text.source.length <= (/\.ya?ml$/i.test(text.file) ? YAML_AT_ONCE : AT_ONCE)) return inSlice(() => read(text));
  // Imported late, it is bundled apart, and the thread does not have to load the rest of Banto.
  const { readInThread } = await import('./read/thread.ts');
  return readInThread(text);
}

/** Reads texts for one survey, each of them once however many jobs use it. */
export function createSources(resources: Record<string, string[]>): Sources {
  const patterns = mentionPatterns(resources);
  const texts = new Map<string, Promise<Source>>();
  const scripts = new Map<string, Promise<Source | Unread>>();

  async function sourceOf(label: string, given: Omit<Text, 'mentions'>): Promise<Source> {
    const { format } = given;
    const text = { ...given, mentions: format === 'settings' && !CONFIGURATION.test(label) ? [] : patterns };
    return { label, format, notes: await readAside(text) };
  }

  async function load({ real, target: { path } }: Place, use: ScriptUse): Promise<Source | Unread> {
    // Opening a pipe would wait for ever.
    const stats = await stat(real).catch(() => undefined);
    if (!stats?.isFile()) return 'unreadable';
    if (stats.size > MAX_SIZE) return use.format || SCRIPT_NAME.test(path) ? 'too-large' : 'program';
    const bytes = await readFile(real).catch(() => undefined);
    if (!bytes) return 'unreadable';
    const source = bytes.toString();
    const format = use.task === undefined ? (languageOf(path, source) ?? use.format) : use.format;
    if (!format) return 'program';
    if (bytes.includes(0)) return 'unreadable';
    const file = isAbsolute(path) ? path : `${ROOT}/${path}`;
    return { ...(await sourceOf(path, { source, format, file, line: 1, task: use.task })), garbled: !isUtf8(bytes) };
  }

  return {
    instructions: (label, source, line) =>
      memo(texts, `${label}:${line}:${source}`, () => sourceOf(label, { source, format: 'prose', file: '', line })),
    script: (place, use) => memo(scripts, [place.real, use.format, use.task].join('\0'), () => load(place, use)),
  };
}
