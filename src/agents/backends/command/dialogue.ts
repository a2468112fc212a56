import { stripVTControlCharacters } from 'node:util';
import type { Failure, Outcome } from '../../../core/model/outcome.ts';
import { ABORTED, apiFailure, exitFailure, failureOf, FailureError } from '../../failure.ts';
import { capture } from '../../process/output.ts';
import type { Child } from '../../process/launch.ts';
import type { ApiRefusal } from '../../sandbox/gateway.ts';
import type { Dialogue } from '../backend.ts';
import { inputOf, promptOf, type Turns } from './transcript.ts';

/** A soul's program, ready to be run. */
export type Runner = {
  title: string;
  /** What to do about a refused credential. */
  fix: string;
  start(): Promise<Child>;
  /** How its latest call to its `api` failed, if it did. */
  refused(): ApiRefusal | undefined;
  onSign?: () => void;
};

/** A program reports no tokens, but a long conversation still has to be noticed. */
const BYTES_A_TOKEN = 4;

/** Runs the program once for each turn, with the whole conversation as its input. */
export function converse(runner: Runner, system: string, earlier: Turns, keep?: (all: Turns) => Promise<void>) {
  const turns = [...earlier];
  let starting: Promise<Child> | undefined;
  let ended = false;

  async function answer(prompt: string): Promise<string> {
    if (ended) throw new FailureError(ABORTED);
    const child = await (starting = runner.start());
    const captured = capture(child, prompt);
    child.stdout.on('data', () => runner.onSign?.());
    const exit = await captured;
    const reply = stripVTControlCharacters(exit.stdout).trim();
    if (exit.code === 0 && reply && !ended) return reply;
    const failure = exitFailure(runner.title, { ...exit, stderr: exit.stderr || reply.slice(-2000) });
    const refused = runner.refused();
    throw new FailureError(refused ? apiFailure(refused, failure.detail, runner.fix) : failure);
  }

  return {
    async ask(message): Promise<Outcome> {
      const input = inputOf(message);
      const prompt = promptOf(system, turns, input);
      const usage = { contextTokens: Math.ceil(Buffer.byteLength(prompt) / BYTES_A_TOKEN) };
      try {
        const reply = await answer(prompt);
        turns.push({ input, reply });
        await keep?.(turns);
        return { ok: true, text: reply, denied: [], usage };
      } catch (error) {
        const failure: Failure = ended ? ABORTED : failureOf(error);
        return { ok: false, failure, usage };
      }
    },
    add: () => false,
    alive: () => !ended,
    async end() {
      ended = true;
      await (await starting?.catch(() => undefined))?.end(0);
    },
  } satisfies Dialogue;
}
