import type { Cause } from '../conversation/conversation.ts';
import type { Decision } from '../decision.ts';
import type { Choice } from '../post/choice.ts';
import { DAY } from '../time.ts';
import type { Scope } from './scope.ts';

const GRANT_MS = 30 * DAY;

/** A plan that grew out of another agent's words is never covered by a grant, so it is not offered one. */
export const choicesFor = ({ relayed }: Cause): Choice[] => (relayed ? ['yes', 'no'] : ['yes', 'no', 'always']);

/** Remembers an approved plan's scopes, for later plans of no more jobs. */
export function giveGrant(d: Decision, by: string, scopes: Scope[], outside: string[]): void {
  const grant = { id: d.id('grant'), by, until: d.now + GRANT_MS, jobs: scopes.length, scopes, outside };
  d.record({ type: 'grant.given', grant });
}

export function expireGrants(d: Decision): void {
  for (const { id, until } of d.state.grants.values()) if (d.now >= until) d.record({ type: 'grant.ended', grant: id });
}
