import type { Failure } from '../../core/model/outcome.ts';
import type { Refused } from '../sandbox/gateway.ts';

const TOO_LONG = /context.(?:length|window|size)|too long|maximum number of tokens/i;
const NO_CREDIT = /insufficient_quota|credit balance/i;

/** Names the failure behind an API's refusal. `fix` says what to do about a credential. */
export function apiFailure({ status, body, retryAt }: Refused, detail: string, fix: string): Failure {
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
