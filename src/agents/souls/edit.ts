import { applyPatch, createTwoFilesPatch, FILE_HEADERS_ONLY, parsePatch, structuredPatch } from 'diff';
import { plain } from '../../config/text-file.ts';
import { SetupError } from '../../core/setup-error.ts';
import type { SoulPatch } from '../../host/ports/souls.ts';

/** One soul's file on either side of a change, exactly as saved. */
export type Edit = { name: string; before: string; after: string };

const withEndingsOf = (saved: string, text: string) => text.replaceAll('\n', /\r\n?|\n/.exec(saved)?.[0] ?? '\n');

/** Where an offset into `plain(saved)` lies in `saved`. */
function savedOffset(saved: string, offset: number): number {
  let at = saved.startsWith('\uFEFF') ? 1 : 0;
  for (let left = offset; left > 0; left--) at += saved.startsWith('\r\n', at) ? 2 : 1;
  return at;
}

/** What a patch does to one file. Every byte outside the change is kept. */
export function editOf(name: string, before: string, patch: SoulPatch): Edit {
  const source = plain(before);
  const find = plain(patch.find ?? '');
  const text = plain(patch.text).toWellFormed();
  if (text.includes('\0')) throw new SetupError('"text" holds a NUL character. Remove it.');
  if (find === '') {
    if (text.trim() === '') throw new SetupError('"text" is empty, so there is nothing to append.');
    const gap = source === '' || source.endsWith('\n\n') ? '' : source.endsWith('\n') ? '\n' : '\n\n';
    return { name, before, after: before + withEndingsOf(before, `${gap}${text.trimEnd()}\n`) };
  }
  const at = source.indexOf(find);
  if (at === -1) throw new SetupError(`"find" is not in souls/${name}. Quote it exactly, or leave it out to append.`);
  if (source.includes(find, at + 1)) {
    throw new SetupError(`"find" is in souls/${name} more than once. Quote more of the text around it.`);
  }
  if (find === text) throw new SetupError('"text" is the same as "find", so nothing would change.');
  const head = before.slice(0, savedOffset(before, at));
  const tail = before.slice(savedOffset(before, at + find.length));
  return { name, before, after: head + withEndingsOf(before, text) + tail };
}

const wholeLines = (saved: string) => plain(saved).replace(/(?<=[^\n])$/, '\n');

/** Edits as one unified diff. */
export function diffOf(edits: Edit[]): string {
  const options = { context: 2, headerOptions: FILE_HEADERS_ONLY };
  return edits
    .map(({ name, before, after }) => {
      const file = `souls/${name}`;
      return createTwoFilesPatch(file, file, wholeLines(before), wholeLines(after), undefined, undefined, options);
    })
    .join('');
}

/** Whether two diffs add and remove the same lines in the same files. Blank lines follow from the context. */
export function sameChange(a: string, b: string): boolean {
  const changes = (diff: string) =>
    parsePatch(diff).map((file) => [
      file.newFileName,
      file.hunks.flatMap((hunk) => hunk.lines.filter((line) => /^[+-]./su.test(line))),
    ]);
  return JSON.stringify(changes(a)) === JSON.stringify(changes(b));
}

/** A file without an earlier edit and with every later change, or nothing where the two are entangled. */
export function withoutEdit(current: string, { name, before, after }: Edit): string | undefined {
  if (current === after || current === before) return before;
  const reverse = structuredPatch(name, name, wholeLines(after), wholeLines(before), '', '', { context: 2 });
  const result = applyPatch(wholeLines(current), reverse, { fuzzFactor: 2 });
  return result === false ? undefined : (current.startsWith('\uFEFF') ? '\uFEFF' : '') + withEndingsOf(current, result);
}
