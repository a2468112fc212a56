// What a script computes is kept as text with holes in it. A hole has a name when a value may still turn up for it:
// a constant of another script, an argument of some call. The marks are Unicode noncharacters, which no path uses.

/** The parts of a text that are not known, each with its name. */
const HOLES = /\uFDD0([^\uFDD0\uFDD1]*)\uFDD1/g;

/** A part that is only known at run time. */
export const UNKNOWN = '\uFDD0\uFDD1';

/** The workspace, at the start of a path. */
export const ROOT = '\uFDD2';

/** Stands for temporary files, streams and the like, which are nobody's target. */
export const SCRATCH = '/dev/null';

const MAX_TEXT = 2000;
const MAX_VALUES = 16;
const MAX_STEPS = 200;

/** Source text without the marks, so that it cannot pass for a hole. */
export const unmarked = (source: string): string => source.replace(/[\uFDD0-\uFDD2]/g, '\uFFFD');

/** A name as holes carry it, with nothing that a shell or a path would take apart. */
export const holeName = (name: string): string => name.slice(-200).replace(/[^\w.@,:\u0080-\uFDCF-]/g, '_');

/** A hole for the values of a name, or of several names separated by commas. */
export const hole = (name: string): string => `\uFDD0${holeName(name)}\uFDD1`;

/** The name of the hole that a text consists of, if it is just that. */
export const nameOfHole = (text: string): string | undefined => /^\uFDD0([^\uFDD1]*)\uFDD1$/.exec(text)?.[1];

/** What a text starts with before its first hole. */
export const knownStart = (text: string): string => text.split('\uFDD0', 1)[0] ?? '';

/** Whether a text has no holes. */
export const isKnown = (text: string): boolean => !text.includes('\uFDD0');

/** A text as people read it. */
export const display = (text: string): string => text.replace(HOLES, '…').replace(/\uFDD2\/?/g, '');

/** Texts in a row. Past a length that no path has, the rest is unknown, so that doubling cannot run away. */
export function concat(a: string, b = ''): string {
  if (a.length > MAX_TEXT && a.endsWith(UNKNOWN)) return a;
  const text = a + b;
  return text.length <= MAX_TEXT ? text : text.slice(0, MAX_TEXT).replace(/\uFDD0[^\uFDD1]*$/, '') + UNKNOWN;
}

/** Paths in a row, where an absolute one starts afresh. */
export const joinPaths = (...parts: string[]): string =>
  parts.reduce(
    (path, part) => (path === '' || /^([/\uFDD2]|~(\/|$)|\w+:)/.test(part) ? part : concat(path, `/${part}`)),
    '',
  );

/** The folder of a path, which holds even where the path is filled in later. */
export const parentOf = (path: string): string => concat(path, '/..');

/** Adds a value to those that a name may have. */
export function addValue(values: Map<string, string[]>, name: string, text: string): void {
  const known = values.get(name) ?? [];
  const value = known.length < MAX_VALUES ? text : UNKNOWN;
  if (!known.includes(value)) values.set(name, [...known, value]);
}

/** Everything that a text may be, given the values of names. The holes that remain have no name. */
export function fill(text: string, valuesOf: (name: string) => string[]): string[] {
  let steps = MAX_STEPS;
  function expand(source: string, open: string[]): string[] {
    let results = [''];
    for (const [index, part] of source.split(HOLES).entries()) {
      const values = index % 2 === 0 ? [part] : valuesFor(part, open);
      results = results.flatMap((result) => values.map((value) => concat(result, value)));
    }
    return [...new Set(results)];
    function valuesFor(name: string, within: string[]): string[] {
      if (name === '' || within.includes(name) || steps-- <= 0) return [UNKNOWN];
      const values = valuesOf(name).flatMap((value) => expand(value, [...within, name]));
      return values.length === 0 || values.length * results.length > MAX_VALUES ? [UNKNOWN] : values;
    }
  }
  return expand(text, []);
}
