import { normalize } from 'node:path';
import type { Source } from './sources.ts';
import { fill, hole, isKnown, joinPaths, knownStart, ROOT, UNKNOWN } from './text.ts';

/** A text that a job would follow or run, and the folder that it would run in. */
export type Visit = { source: Source; cwd: string; depth: number };

/** Everything that a text with holes may be, given what its own source and the job's others set. */
export function valuesIn(text: string, own: Source, visits: Visit[]): string[] {
  if (isKnown(text)) return [text];
  const everywhere = (name: string) => visits.flatMap(({ source }) => source.notes.values.get(name) ?? []);
  function lookUp(name: string): string[] {
    const local = name.includes('@') ? undefined : own.notes.values.get(name);
    // `OUT=${OUT:-out}` sets a name to itself.
    const values = (local && !name.startsWith('env:') ? local : everywhere(name)).filter(
      (value) => value !== hole(name),
    );
    const member = /^(?:[^.:@]+\.|self:)(.+)/.exec(name)?.[1];
    return values.length === 0 && member ? lookUp(member) : values;
  }
  return fill(text, (names) => {
    const values = names.split(',').flatMap(lookUp);
    return values.length > 0 ? [...new Set(values)] : (own.notes.values.get(`${names}:default`) ?? []);
  });
}

/** A path as it is from the workspace, tidied as far as its start is known. It may still have holes. */
export function pathFrom(...parts: string[]): string {
  // What starts with an unknown part may be absolute, and so anywhere.
  const path = joinPaths(
    ...parts
      .slice(
        Math.max(
          parts.findLastIndex((part) => part.startsWith(UNKNOWN)),
          0,
        ),
      )
      .filter(Boolean),
  );
  if (knownStart(path) === '' || /^[\w.@-]+:/.test(path)) return path;
  if (/^~(\/|$)/.test(path)) return `~/${normalize(`.${path.slice(1)}`)}`;
  return normalize(path.replace(ROOT, '.'));
}
