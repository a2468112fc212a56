import { basename, dirname, extname, join } from 'node:path';
import { contains } from '../core/plan/scope.ts';

/** Whether the absolute path `inner` is `outer` or lies below it. */
export const containsPath = (outer: string, inner: string): boolean => contains({ key: outer }, { key: inner });

/** The same for all spellings of one path: either Unicode form, and any case on a `caseless` volume. */
export const placeKey = (path: string, caseless: boolean): string => (caseless ? path.toLowerCase() : path).normalize();

/** The paths that lie below no other, each once. */
export const outermost = (paths: string[]): string[] =>
  [...new Set(paths)].filter((path) => !paths.some((other) => other !== path && containsPath(other, path)));

/** The folders above a path, nearest first, without `/`. */
export function ancestors(path: string): string[] {
  const parent = dirname(path);
  return parent === '/' || parent === path ? [] : [parent, ...ancestors(parent)];
}

/** A set of files that tells whether a path is one of them, lies below one, or is a folder above one. */
export function createFootprint(): { add(file: string): void; overlaps(path: string): boolean } {
  const [files, folders] = [new Set<string>(), new Set<string>()];
  return {
    add(file) {
      files.add(file);
      for (const folder of ancestors(file)) folders.add(folder);
    },
    overlaps: (path) => folders.has(path) || [path, ...ancestors(path)].some((each) => files.has(each)),
  };
}

/** Where `path` ends up when the folder `from` that holds it is put at `to`. */
export const moved = (path: string, from: string, to: string): string => to + path.slice(from.length);

/** Whether any volume would take this name for `.git`: some ignore case, invisible characters or trailing dots. */
export const isGitName = (name: string): boolean => /^(\.git[. ]*|git~1)$/i.test(name.replace(/\p{Cf}/gu, ''));

/** The longest start of `text` that fits in `bytes` of UTF-8. */
export const fit = (text: string, bytes: number): string =>
  text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);

/** The `n`th name for a file that cannot have its own: `report (2).md`. */
export function numbered(path: string, n: number): string {
  const extension = fit(extname(path), 32);
  return join(dirname(path), `${fit(basename(path, extension), 200)} (${n})${extension}`);
}
