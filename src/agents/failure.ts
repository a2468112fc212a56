import { stripVTControlCharacters } from 'node:util';
import type { Failure, Outcome } from '../core/model/outcome.ts';

/** The outcome of a run that failed before it could use anything. */
export const unstarted = (failure: Failure): Outcome => ({ ok: false, failure, usage: { usd: 0, contextTokens: 0 } });

/** The failure of a run that the runtime ended. */
export const ABORTED: Failure = { kind: 'aborted', detail: 'It was stopped.' };

/** The failure of a CLI that left without answering, with its last words. */
export function exitFailure(title: string, { code, stderr }: { code?: number; stderr: string }): Failure {
  const how = code === undefined ? 'was killed' : `exited with code ${code}`;
  return { kind: 'crashed', detail: `${title} ${how} before it answered. ${stripVTControlCharacters(stderr)}`.trim() };
}

/** Something thrown, as a failure. A `Refusal` keeps its own kind. */
export const failureOf = (error: unknown): Failure =>
  error instanceof Refusal
    ? error.failure
    : { kind: 'crashed', detail: error instanceof Error ? error.message : String(error) };

/** Thrown by a backend that knows the kind of its failure. */
export class Refusal extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.detail);
    this.failure = failure;
  }
}
