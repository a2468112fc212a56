import { rename, rm, writeFile } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import { type Env, envLines, mergeEnv } from '../../config/env.ts';
import { realPlace } from '../../config/folders.ts';

// A quoted value is taken whole, so a line inside it is never mistaken for an assignment.
const ASSIGNMENT =
  /^([^\S\r\n]*(?:export[ \t]+)?)([\w.-]+)[^\S\r\n]*=[ \t]*(?:"[^"]*"|'[^']*'|`[^`]*`|[^#\r\n]*?(?=[ \t]+#|$)|.*)/gm;

function written(value: string): string {
  const quote = /[\s#"'`]/.test(value) ? ["'", '`', '"'].find((mark) => !value.includes(mark)) : '';
  return `${quote ?? ''}${value}${quote ?? ''}`;
}

const read = (text: string) => mergeEnv(envLines(text), {});

/** The text of a `.env` with these values set and all else as it was, or nothing if it would not read back that way. */
export function withValues(text: string, values: Env): string | undefined {
  const absent = new Map(Object.entries(values));
  const edited = text.replace(ASSIGNMENT, (whole, lead: string, key: string) => {
    if (!Object.hasOwn(values, key)) return whole;
    absent.delete(key);
    return `${lead}${key}=${written(values[key] ?? '')}`;
  });
  const end = text.includes('\r\n') ? '\r\n' : '\n';
  const added = [...absent].map(([key, value]) => `${key}=${written(value)}${end}`).join('');
  const result = `${edited}${added && /[^\r\n]$/.test(edited) ? end : ''}${added}`;
  return isDeepStrictEqual(read(result), { ...read(text), ...values }) ? result : undefined;
}

/** Replaces a file in one step with one that only its owner can read. A link stays a link. */
export async function replacePrivately(file: string, text: string): Promise<void> {
  const real = realPlace(file);
  const draft = `${real}.${process.pid}.partial`;
  try {
    await writeFile(draft, text, { mode: 0o600, flag: 'wx', flush: true });
    await rename(draft, real);
  } finally {
    await rm(draft, { force: true });
  }
}
