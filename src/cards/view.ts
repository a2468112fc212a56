import { CONSOLE, type Settings } from '../core/settings.ts';
import { local, MINUTE } from '../core/time.ts';
import type { Lang } from './lang.ts';
import { code, name, person } from './literal.ts';
import { type Words, wordsIn } from './words/index.ts';

/** How values read for these owners. Everything that it gives is safe in a sentence. */
export type View = {
  words: Words;
  agent(id: string): string;
  person(id: string): string;
  /** As many paths or ids as go in about `most` characters, and how many more there are. */
  list(texts: string[], most?: number): string;
  /** A date and a time of day, in the owners' zone unless another is given. */
  time(at: number, timeZone?: string): string;
  /** The same, naming the zone. */
  zoned(at: number, timeZone?: string): string;
  duration(ms: number): string;
};

export function viewOf(lang: Lang, settings: Settings): View {
  const words = wordsIn(lang);
  const time = (at: number, timeZone = settings.timeZone) => words.common.time(local(at, timeZone));
  return {
    words,
    time,
    zoned: (at, timeZone = settings.timeZone) => `${time(at, timeZone)} (${timeZone})`,
    person: (id) => (id === CONSOLE ? words.common.consoleUser : words.common.person(person(id))),
    agent(id) {
      const called = settings.agents.find((agent) => agent.id === id)?.name ?? id;
      return /^(overseer|統括)$/i.test(called) ? words.common.overseer : name(called);
    },
    list(texts, most = 120) {
      const shown: string[] = [];
      for (const text of texts) {
        const next = code(text);
        if (shown.length > 0 && [...shown, next].join(', ').length > most) break;
        shown.push(next);
      }
      const joined = shown.join(words.common.comma);
      return shown.length < texts.length ? words.common.andMore(joined, texts.length - shown.length) : joined;
    },
    duration(ms) {
      if (ms < MINUTE) return words.common.seconds(Math.round(ms / 1000));
      const minutes = Math.round(ms / MINUTE);
      return words.common.span(Math.floor(minutes / 60), minutes % 60);
    },
  };
}

/** Dollars. A cost too small for cents is not shown as nothing. */
export const usd = (amount: number): string => (amount > 0 && amount < 0.005 ? '<$0.01' : `$${amount.toFixed(2)}`);
