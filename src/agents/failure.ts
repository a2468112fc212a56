import { stripVTControlCharacters } from 'node:util';
import type { Failure, Outcome } from '../core/model/outcome.ts';
import type { Exit } from './process/launch.ts';
import type { ApiRefusal } from './sandbox/gateway.ts';

/** The outcome of a run that failed before it could use anything. */
export const unstarted = (failure: Failure): Outcome => ({ ok: false, failure, usage: { usd: 0, contextTokens: 0 } });

/** The failure of a run that the runtime ended. */
export const ABORTED: Failure = { kind: 'aborted', detail: 'It was stopped.' };

/** The failure of a CLI that left without answering, with its last words. */
export function exitFailure(title: string, { code, stderr }: Exit): Failure {
  const how = code === undefined ? 'was killed' : `exited with code ${code}`;
  return { kind: 'crashed', detail: `${title} ${how} before it answered. ${stripVTControlCharacters(stderr)}`.trim() };
}

const TOO_LONG = /context.(?:length|window|size)|too long|maximum number of tokens/i;
const NO_CREDIT = /insufficient_quota|credit balance/i;

/** Names the failure behind an API's refusal. `fix` says what to do about a credential. */
export function apiFailure({ status, body, retryAt }: ApiRefusal, detail: string, fix: string): Failure {
  if (status === 402 || NO_CREDIT.test(body)) {
    return { kind: 'credentials', detail: `${detail} Add credit to the account.` };
  }
  if (status === 401 || status === 403 || (status === 400 && /API.key/i.test(body))) {
    return { kind: 'credentials', detail: `The model refused the credential (${detail}). ${fix}` };
  }
  if (status === 413 || (status === 400 && TOO_LONG.test(body))) return { kind: 'context-too-long', detail };
  if (status === 429) return { kind: 'usage-limit', detail, ...(retryAt && { resetsAt: retryAt }) };
  return { kind: status >= 500 ? 'overloaded' : 'crashed', detail };
}

/** The failure of a CLI that was given no key. */
export const noCredential = (fix: string): Failure => ({
  kind: 'credentials',
  detail: `There is no credential for the model. ${fix}`,
});

/** Something thrown, as a failure. A `FailureError` keeps its own kind. */
export const failureOf = (error: unknown): Failure =>
  error instanceof FailureError
    ? error.failure
    : { kind: 'crashed', detail: error instanceof Error ? error.message : String(error) };

/** Thrown by a backend that knows the kind of its failure. */
export class FailureError extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.detail);
    this.failure = failure;
  }
}
