import { clip } from './split.ts';

/** The runtime's line under an agent's words. */
export function receiptLine(receipt: string): string {
  return `-# 🧾 ${clip(receipt.trim().replaceAll(/\s+/g, ' ').replaceAll('```', "'''"), 1900)}`;
}

/**
 * Makes an agent's text unable to look like a receipt, and keeps its length. Subtext works inside quotes, lists and
 * emphasis, so every `-#` gets a look-alike hyphen, except after a word, as in `curl -# …`.
 */
export function disarm(part: string): string {
  return part.replaceAll(/(?<![a-z] )-(?=#(?:\s|$))/gu, '\u2010').replaceAll('🧾', '📄');
}
