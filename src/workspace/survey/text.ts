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
const MAX_STEPS = 200;

/** What can be more things than this is unknown. */
export const MAX_VALUES = 16;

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

/** Everything that a text may be, given the values of names. The holes that remain have no name. */
export function fill(text: string, valuesOf: (name: string) => string[]): string[] {
  let steps = MAX_STEPS;

  /** `open` are the names that are being filled in, which cannot be part of themselves. */
  function choicesFor(name: string, open: string[]): string[] {
    const values = name === '' || open.includes(name) ? [] : valuesOf(name);
    return values.length > MAX_VALUES ? [] : values.flatMap((value) => expand(value, [...open, name]));
  }

  function expand(source: string, open: string[]): string[] {
    if (isKnown(source)) return [source];
    let results = [''];
    for (const [index, part] of source.split(HOLES).entries()) {
      if (index % 2 === 1 && steps-- <= 0) return results.map((result) => concat(result, UNKNOWN));
      const choices = index % 2 === 0 ? [part] : choicesFor(part, open);
      const values = choices.length === 0 || choices.length * results.length > MAX_VALUES ? [UNKNOWN] : choices;
      results = results.flatMap((result) => values.map((value) => concat(result, value)));
    }
    return [...new Set(results)];
  }

  return expand(text, []);
}
