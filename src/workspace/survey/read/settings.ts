import { parseEnv } from 'node:util';
import { parse as parseYaml } from 'yaml';
import { concat, unmarked } from '../text.ts';
import { type Notes, SETTINGS, variableName } from './notes.ts';

const MAX_DEPTH = 4;
const MAX_SETTINGS = 1000;
const ENV_FILE = /\.env(\.\w+)?$/i;
const SHEET_KEY = /sheet|シート/i;
const TAB_KEY = /(^|[._])(tab|worksheet|タブ名?|シート名)$|(tab|sheet)[._]?(name|title)$/i;

/** INI, and as much of TOML as is written like it. */
function parseSections(source: string): object {
  const [top = '', ...rest] = source.split(/^\[([^[\]\n]+)\]/m);
  const sections = rest.flatMap((name, index) => (index % 2 === 0 ? [[name, parseEnv(rest[index + 1] ?? '')]] : []));
  return { ...parseEnv(top), ...Object.fromEntries(sections) };
}

/** What a file holds, by the ending of its name. A broken one holds nothing: its script would fail on it too. */
export function parseSettings(file: string, source: string): unknown {
  try {
    if (/\.json$/i.test(file)) return JSON.parse(source);
    return /\.ya?ml$/i.test(file) ? parseYaml(source, { logLevel: 'error', uniqueKeys: false }) : parseSections(source);
  } catch {
    return undefined;
  }
}

/** Each string with its dotted key. A list holds records rather than settings. */
function* stringsIn(value: unknown, keys: string[]): Generator<[key: string, text: string]> {
  if (typeof value === 'string') yield [keys.join('.'), concat(unmarked(value))];
  if (typeof value !== 'object' || value === null || Array.isArray(value) || keys.length >= MAX_DEPTH) return;
  for (const [key, inner] of Object.entries(value)) yield* stringsIn(inner, [...keys, key]);
}

/** Offers the values of a settings file to the job's scripts, and notes the sheets and tabs that it names. */
export function readSettings(source: string, notes: Notes): void {
  for (const [key, text] of stringsIn(parseSettings(notes.file, source), []).take(MAX_SETTINGS)) {
    notes.bind(`${SETTINGS}.${key}`, text);
    if (ENV_FILE.test(notes.file)) notes.bind(variableName(key), text);
    const isTab = TAB_KEY.test(key);
    if (!isTab && !SHEET_KEY.test(key)) continue;
    notes.line = lineOf(text, source);
    if (isTab) notes.add({ kind: 'text', text: `'${text}'!A1` });
    else notes.consider(text, key);
  }
}

/** The first line on which a text stands, or else line 1. */
export const lineOf = (text: string, source: string): number =>
  source.slice(0, Math.max(source.indexOf(text), 0)).split('\n').length;
