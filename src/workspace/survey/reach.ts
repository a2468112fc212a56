import { normalize } from 'node:path';
import type { Source } from './sources.ts';
import { argumentName, memberHole, OPTIONS_NAME } from './read/notes.ts';
import { fill, hole, isKnown, joinPaths, knownStart, MAX_VALUES, nameOfHole, ROOT, UNKNOWN } from './text.ts';

/** A text that a job would follow or run, and the folder that it would run in. */
export type Visit = { source: Source; cwd: string; depth: number };

const MAX_OWNERS = 4;

/** From a byte that was not UTF-8 to the end of that name in a path. */
const GARBLED = /\uFFFD[^/]*/g;

/** Everything that a text with holes may be, given what its own source and the job's others set. */
export function valuesIn(text: string, own: Source, visits: Visit[]): string[] {
  function everywhere(name: string): string[] {
    const values = new Set<string>();
    for (const { source } of visits) {
      for (const value of source.notes.values.get(name) ?? []) values.add(value);
      if (values.size > MAX_VALUES) return [UNKNOWN];
    }
    return [...values];
  }

  function setTo(name: string): string[] {
    const local = name.includes('@') || name.startsWith('env:') ? undefined : own.notes.values.get(name);
    // `OUT=${OUT:-out}` sets a name to itself.
    return (local ?? everywhere(name)).filter((value) => value !== hole(name));
  }

  /** `config.out` is the `out` of whatever `config` is set to. */
  function throughOwner(name: string): string[] {
    const [, owner, key = ''] = /^(.+)\.([^.@]+)$/.exec(name) ?? [];
    if (!owner) return [];
    const values = setTo(owner);
    const owners = [...new Set(values.length > 0 ? values : throughOwner(owner))].slice(0, MAX_OWNERS);
    return owners.map((value) => memberHole(nameOfHole(value) ?? '', key)).filter((value) => value !== UNKNOWN);
  }

  function lookUp(name: string): string[] {
    const direct = setTo(name);
    const values = direct.length > 0 ? direct : throughOwner(name);
    if (values.length > 0) return values;
    // A member of a new object is what its class was given by that name, or else what the class sets.
    const [, className, field] = /^([A-Z]\w*)@return\.(.+)/.exec(name) ?? [];
    if (className && field) {
      const given = setTo(argumentName(className, field));
      return given.length > 0 ? given : lookUp(`self:${field}`);
    }
    // A member of a module or a class is one of its top-level names.
    const member = /^(?:[^.:@]+\.|self:)(.+)/.exec(name)?.[1];
    return member ? lookUp(member) : [];
  }

  function valuesOf(names: string): string[] {
    const values = names.split(',', MAX_OWNERS).flatMap(lookUp);
    if (values.length > 0) return [...new Set(values)];
    // Options are often declared in one module and used in another.
    const fallback = `${names}:default`;
    return own.notes.values.get(fallback) ?? (names.startsWith(OPTIONS_NAME) ? everywhere(fallback) : []);
  }

  return (isKnown(text) ? [text] : fill(text, valuesOf)).map((value) => value.replace(GARBLED, UNKNOWN));
}

/** A path as it is from the workspace, tidied as far as its start is known. It may still have holes. */
export function pathFrom(...parts: string[]): string {
  // What starts with an unknown part may be absolute, and so anywhere.
  const anywhere = parts.findLastIndex((part) => part.startsWith(UNKNOWN));
  const path = joinPaths(...parts.slice(Math.max(anywhere, 0)).filter(Boolean));
  if (knownStart(path) === '' || /^[\w.@-]+:/.test(path)) return path;
  if (/^~(\/|$)/.test(path)) return `~/${normalize(`.${path.slice(1)}`)}`;
  return normalize(path.replace(ROOT, '.'));
}
