/** A resource, and the first line that mentions it. */
export type Mentioned = { name: string; line: number };

export type MentionPatterns = { name: string; pattern: RegExp }[];

// Japanese has no spaces, so a word ends where its kind of letter does: "Illustratorで" mentions Illustrator.
const KINDS_OF_LETTER = [/[\p{sc=Latn}\p{sc=Cyrl}\p{sc=Grek}\d]/u, /[\p{sc=Kana}ー]/u];

// Normalising a long run of combining marks takes quadratic time.
const fold = (text: string) =>
  text
    .replace(/[\p{M}\uFF9E\uFF9F]{16,}/gu, '')
    .normalize('NFKC')
    .toLowerCase();

function wholeWord(mention: string): string {
  const word = fold(mention).trim();
  const [before, after] = [word.at(0), word.at(-1)].map((edge) =>
    KINDS_OF_LETTER.find((kind) => kind.test(edge ?? '')),
  );
  const literal = word.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, '\\s{1,20}');
  return `${before ? `(?<!${before.source})` : ''}${literal}${after ? `(?!${after.source})` : ''}`;
}

/** A pattern for each resource, which matches its mentions as whole words, in any case and width. */
export function mentionPatterns(mentions: Record<string, string[]>): MentionPatterns {
  return Object.entries(mentions).flatMap(([name, words]) => {
    const pattern = words.map(wholeWord).filter(Boolean).join('|');
    return pattern ? [{ name, pattern: new RegExp(pattern, 'u') }] : [];
  });
}

/** The resources that a text mentions. */
export function findMentions(text: string, firstLine: number, patterns: MentionPatterns): Mentioned[] {
  const folded = patterns.length > 0 ? fold(text) : '';
  return patterns.flatMap(({ name, pattern }) => {
    const at = folded.search(pattern);
    return at === -1 ? [] : [{ name, line: firstLine + folded.slice(0, at).split('\n').length - 1 }];
  });
}
