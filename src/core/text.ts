/** At most `most` UTF-16 units, ending in an ellipsis when cut, and never half a character. */
export function clip(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

/** The start of a text on one line. */
export const gist = (text: string, most = 160): string =>
  clip(
    text
      .slice(0, most * 4)
      .replace(/\s+/g, ' ')
      .trim(),
    most,
  );

/** Marks every line as somebody else's words, so that none of them can pass for a heading of the runtime's. */
export const quote = (text: string): string => `| ${text.replace(/\r\n|[\n\r\v\f\u0085\u2028\u2029]/g, '\n| ')}`;
