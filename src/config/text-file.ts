import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { SetupError } from '../core/setup-error.ts';

const MAX_BYTES = 1024 * 1024;

/** Reads a UTF-8 file exactly as it was saved, or nothing where there is none. `label` names it in a SetupError. */
export function readTextFile(file: string, label: string): string | undefined {
  let bytes: Buffer | undefined;
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (stats.isFile() && stats.size <= MAX_BYTES) bytes = readFileSync(file);
  } catch (error) {
    throw new SetupError(`${label}: cannot be read (${String(error)}). Check its permissions.`);
  }
  if (!bytes) throw new SetupError(`${label}: must be a text file of at most 1 MB.`);
  if (!isUtf8(bytes) || bytes.includes(0)) throw new SetupError(`${label}: is not UTF-8 text. Save it again as UTF-8.`);
  return bytes.toString();
}

/** Text without its byte-order mark, and with `\n` for every line ending. */
export const plain = (saved: string): string => saved.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
