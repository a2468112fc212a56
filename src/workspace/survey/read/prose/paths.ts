/** A path in a sentence, and where it stands with its quotes. */
type Named = { path: string; start: number; end: number };

const QUOTED_OR_BARE =
  /[`"“「『]([^`"“”「」『』]{1,300})[`"”」』]|(?:[\p{L}\p{M}\p{N}_./~*$@-]|<[\w -]{1,30}>|\{\w{1,30}\})+/gu;
// Japanese has no spaces, so a path ends at a particle, or where its extension does.
const JAPANESE_BREAK =
  /(?=を)|(?<=を)|(?<=\.[a-z][a-z\d]{0,4})(?=[^ -~])|(?=[にへ](?:\P{sc=Hira}|まとめ|$))|(?<=[/a-z\d])(?=[にへはでと]|の[下中]|から|配下|以下|直下|フォルダ|ディレクトリ)/iu;
const JAPANESE_LEAD = /^[^/.]*(?:\p{sc=Hira}(?=[~./]*[a-z])|[はでてにがとらへ](?=[\p{sc=Han}\p{sc=Kana}]))/iu;
const FILE = /[^/.\s]\.[a-z][a-z\d]{0,7}$/i;
const NOT_A_PATH =
  /^([a-z]\.[a-z]|and\/or|[A-Z]+(\/[A-Z]+)+|[\d/]+|[^/]*\.(com|org|net|io|jp|ai|dev)|.*@.*|(MEMORY|TASKS)\.md)$/;
const LIST_GAP = /^[\s,、]*(?:and|or|と|および|や)?\s*$/;

const isPath = (text: string) => (FILE.test(text) || /[^/]\/|\/[^/]/.test(text)) && !NOT_A_PATH.test(text);

/** The paths in a sentence of English or Japanese. One with spaces in it has to be in quotes. */
export function pathsIn(sentence: string, offset = 0): Named[] {
  return [...sentence.matchAll(QUOTED_OR_BARE)].flatMap(({ 0: whole, 1: quoted, index }) => {
    let start = offset + index;
    if (quoted !== undefined) {
      const single =
        isPath(quoted) &&
        !/を|\.[a-z]\w* |(^| )(to|in|into|from|as|run|read) /i.test(quoted) &&
        quoted.split(' ').length < 6;
      return single ? [{ path: quoted.trim(), start, end: start + whole.length }] : pathsIn(quoted, start + 1);
    }
    if (whole.length > 1000 || !/[./]/.test(whole)) return [];
    return whole.split(JAPANESE_BREAK).flatMap((piece) => {
      const lead = JAPANESE_LEAD.exec(piece)?.[0] ?? /^\*\*(?!\/)/.exec(piece)?.[0] ?? '';
      const path = piece.slice(lead.length).replace(/(\*\*)?\.{0,3}(\*\*)?$/, '');
      const named = { path, start: start + lead.length, end: start + lead.length + path.length };
      start += piece.length;
      return isPath(path) ? [named] : [];
    });
  });
}

/** Paths in a row, as in "a.md and b.md", which share the words on either side of them. */
type List = { paths: string[]; start: number; end: number };

/** The paths in a sentence, with those that stand in a row together. */
export function listsIn(sentence: string): List[] {
  const lists: List[] = [];
  for (const { path, start, end } of pathsIn(sentence)) {
    const last = lists.at(-1);
    if (last && LIST_GAP.test(sentence.slice(last.end, start).slice(0, 20))) {
      last.paths.push(path);
      last.end = end;
    } else lists.push({ paths: [path], start, end });
  }
  return lists;
}
