import { items } from '../pattern.ts';
import { VERBS } from './words.ts';

/** The forms that a verb takes after the speaker: save, saving, saved. */
export type Form = 'base' | 'ing' | 'past';

const IRREGULAR = `write wrote written, rewrite rewrote rewritten, overwrite overwrote overwritten, run ran,
  rerun reran, spin spun, stand stood, send sent, tell told, give gave given, get got gotten, have had, bring brought,
  take took taken, make made, leave left, throw threw thrown, tear tore torn, wind wound, shoot shot, stick stuck,
  keep kept, do did done, strike struck, speak spoke spoken, fling flung, sling slung, build built, draw drew drawn,
  lay laid, feed fed, ring rang rung, wake woke woken, sweep swept, deal dealt, lend lent, bid bade bidden, find found,
  hold held, hear heard, see saw seen, think thought, say said, catch caught, withdraw withdrew withdrawn`;

// These are their own past participle.
const UNCHANGED = new Set(items('set, put, let, cut, shut, split, run, rerun, unset'));

function regularForms(verb: string): string[] {
  const stems = [verb, verb.replace(/e$/, ''), verb + verb.slice(-1)];
  return [...stems.flatMap((stem) => [`${stem}ed`, `${stem}ing`]), verb.replace(/y$/, 'ied')];
}

// Spellings that do not exist ("saveing") are never looked up, so the rules need not tell which one is right.
const BASES = new Map([
  ...Object.values(VERBS)
    .flatMap(items)
    .flatMap((verb) => [verb, ...regularForms(verb)].map((form) => [form, verb] as const)),
  ...items(IRREGULAR).flatMap((row) => row.split(' ').map((form, _, [base = form]) => [form, base] as const)),
]);

/** The base form of a verb of the lexicon, however it is inflected. */
export function baseOf(word: string): string | undefined {
  return BASES.get(word.replace(/^re-/, 're'));
}

/** Whether a word has that form; outside the lexicon its ending decides. */
export function hasForm(word: string, form: Form): boolean {
  const base = baseOf(word);
  if (base === word.replace(/^re-/, 're')) return form === 'base' || (form === 'past' && UNCHANGED.has(base));
  if (/(?<!th)ing$/.test(word)) return form === 'ing';
  return form === (base !== undefined || /(?<!ne|spe|fe|proce|exce|inde|succe)ed$/.test(word) ? 'past' : 'base');
}
