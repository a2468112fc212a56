import * as prompts from '@clack/prompts';
import { asTyped } from '../../config/checkout.ts';
import { SetupError } from '../../core/setup-error.ts';
import { printable } from '../invocation.ts';
import type { Words } from './words.ts';

type Questions = {
  secret(message: string): Promise<string>;
  text(message: string): Promise<string>;
  confirm(message: string): Promise<boolean>;
  choose<T extends string>(message: string, labels: Map<T, string>, first?: T): Promise<T>;
};

/** How `banto init` talks. `ask` is absent when nobody is there to answer. */
export type Talk = { words: Words; say: (text: string) => void; warn: (text: string) => void; ask?: Questions };

/** A wrong answer, which a person at the terminal can give again. */
export class Mistake extends SetupError {}

/** Talks in plain lines, or with prompts to a person at a terminal. */
export function openTalk(words: Words, folder: string, interactive: boolean): Talk {
  const shown = (text: string) => printable(asTyped(text, folder));
  if (!interactive) {
    const line = (stream: NodeJS.WriteStream) => (text: string) => void stream.write(`${shown(text)}\n`);
    return { words, say: line(process.stdout), warn: line(process.stderr) };
  }
  async function answered<T>(prompt: Promise<T | typeof prompts.CANCEL_SYMBOL>): Promise<T> {
    const answer = await prompt;
    if (prompts.isCancel(answer)) throw new SetupError(words.cancelled);
    return answer;
  }
  const validate = (value = '') => (value.trim() ? undefined : words.empty);
  return {
    words,
    say: (text) => prompts.log.info(shown(text)),
    warn: (text) => prompts.log.warn(shown(text)),
    ask: {
      secret: async (message) => (await answered(prompts.password({ message: shown(message), validate }))).trim(),
      text: async (message) => (await answered(prompts.text({ message, validate }))).trim(),
      confirm: (message) =>
        answered(prompts.confirm({ message: printable(message), active: words.yes, inactive: words.no })),
      async choose<T extends string>(message: string, labels: Map<T, string>, first?: T) {
        const options = [...labels].map(([value, label]) => ({ value, label: printable(label) }));
        const asked = { message, options, initialValue: first, maxItems: 12, showInstructions: false };
        return (await answered(prompts.select<string>(asked))) as T;
      },
    },
  };
}

/** Runs a step until it has no `Mistake`. `first` is false once what was given beforehand has proved wrong. */
export async function untilRight<T>(talk: Talk, step: (first: boolean) => Promise<T>): Promise<T> {
  for (let first = true; ; first = false) {
    try {
      return await step(first);
    } catch (error) {
      if (!talk.ask || !(error instanceof Mistake)) throw error;
      talk.warn(error.message);
    }
  }
}
