import { isUtf8 } from 'node:buffer';
import { scan, type Source, startOf } from '../disk/regular.ts';

// Text is handled as Latin-1 here, so that one character is one byte.
const REPLACEMENT = Buffer.from('\uFFFD').toString('latin1');
const NOT_ASCII = /[\u0080-\uFFFF]/;
/** Bytes below `@` are never the second half of a character in Shift-JIS or EUC, so they part words in all of them. */
const BETWEEN_WORDS = /[^@-\u00FF]+/;
const HEAD_BYTES = 8192;
const MAX_WORDS = 200_000;
const MAX_WORD_BYTES = 4096;

const isWide = (head: Buffer): boolean => ['fffe', 'feff'].includes(head.toString('hex', 0, 2));
const readsAsUtf8 = (word: string): boolean => isUtf8(Buffer.from(word, 'latin1'));

async function decodes(source: Source): Promise<boolean> {
  if (typeof source !== 'string') return isUtf8(source);
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const accepts = (chunk?: Buffer): boolean => {
    try {
      decoder.decode(chunk, { stream: chunk !== undefined });
      return true;
    } catch {
      return false;
    }
  };
  let valid = true;
  await scan(source, (chunk) => !(valid = accepts(chunk)) && 'stop');
  return valid && accepts();
}

/** Whether UTF-8 text can go at the end of a file and leave it in one encoding. */
export async function takesText(path: string, text: string): Promise<boolean> {
  const head = await startOf(path, HEAD_BYTES);
  if (isWide(head) || head.includes(0)) return false;
  return !NOT_ASCII.test(text) || decodes(path);
}

/** The different words with non-ASCII bytes in a source, leaving out those in `known`. */
async function wordsOf(source: Source, known?: Set<string>): Promise<{ words: Set<string>; kept: boolean }> {
  const words = new Set<string>();
  let kept = false;
  let rest = '';
  const take = (word: string) => {
    if (known?.has(word)) kept = true;
    else if (NOT_ASCII.test(word)) words.add(word);
  };
  await scan(source, (chunk) => {
    const parts = (rest + chunk.toString('latin1')).split(BETWEEN_WORDS);
    rest = (parts.pop() ?? '').slice(-MAX_WORD_BYTES);
    parts.forEach(take);
    return words.size > MAX_WORDS && 'stop';
  });
  take(rest);
  return { words, kept };
}

/** Whether a new version would leave a text file in two encodings, or with replacement characters. */
export async function spoilsEncoding(old: Source, next: Source): Promise<boolean> {
  const head = await startOf(old, HEAD_BYTES);
  const wide = isWide(head);
  if (!wide && head.includes(0)) return false;
  const [wasUtf8, isNowUtf8] = await Promise.all([decodes(old), decodes(next)]);
  if (wasUtf8 && isNowUtf8) return false;
  if (wide && !isNowUtf8) return hasNarrowTail(next);
  const before = await wordsOf(old);
  const { words, kept } = await wordsOf(next, before.words);
  if (wasUtf8) return kept;
  const added = [...words];
  if (added.some((word) => word.includes(REPLACEMENT))) return true;
  // A short word in a legacy encoding can be valid UTF-8 by chance; most of them cannot.
  return !isNowUtf8 && added.length > 0 && added.filter(readsAsUtf8).length * 2 >= added.length;
}

/** Whether UTF-16 text ends in bytes that were not written as UTF-16: half a character, or a one-byte line break. */
async function hasNarrowTail(source: Source): Promise<boolean> {
  let size = 0;
  let head: Buffer | undefined;
  let tail = Buffer.alloc(0);
  await scan(source, (chunk) => {
    head ??= chunk;
    size += chunk.length;
    tail = Buffer.concat([tail, chunk.subarray(-2)]).subarray(-2);
  });
  return head !== undefined && isWide(head) && (size % 2 === 1 || (tail[1] === 0x0a && tail[0] !== 0));
}
