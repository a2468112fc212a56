/** A resource, and the first line that mentions it, counting from 0. */
export type Mentioned = { name: string; line: number };

// Japanese has no spaces, so a word ends where its kind of letter does: "Illustratorで" mentions Illustrator.
const KINDS_OF_LETTER = [/[\p{sc=Latn}\p{sc=Cyrl}\p{sc=Grek}\d]/u, /[\p{sc=Kana}ー]/u];

const fold = (text: string) => text.normalize('NFKC').toLowerCase();

function wholeWord(mention: string): string {
  const word = fold(mention).trim();
  const [before, after] = [word.at(0), word.at(-1)].map((edge) =>
    KINDS_OF_LETTER.find((kind) => kind.test(edge ?? '')),
  );
  const literal = word.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, '\\s{1,20}');
  return `${before ? `(?<!${before.source})` : ''}${literal}${after ? `(?!${after.source})` : ''}`;
}

/** Gives a search for the resources that a text mentions: whole words, in any case and width. */
export function createMentionFinder(mentions: Record<string, string[]>): (text: string) => Mentioned[] {
  const patterns = Object.entries(mentions).flatMap(([name, words]) => {
    const pattern = words.map(wholeWord).filter(Boolean).join('|');
    return pattern ? [{ name, pattern: new RegExp(pattern, 'u') }] : [];
  });
  return (text) => {
    const folded = patterns.length > 0 ? fold(text) : '';
    return patterns.flatMap(({ name, pattern }) => {
      const at = folded.search(pattern);
      return at === -1 ? [] : [{ name, line: folded.slice(0, at).split('\n').length - 1 }];
    });
  };
}
