import type { Decision } from '../decision.ts';
import { card, post, withdraw } from '../post/outbox.ts';
import { backendOf } from '../roster.ts';
import type { State } from '../state.ts';
import { MINUTE } from '../time.ts';
import type { Outage } from './ledger.ts';
import type { Outcome } from './outcome.ts';

const FIRST_PAUSE = 5000;
const LONGEST_PAUSE = 15 * MINUTE;

/** What an outage holds up. Each label of workers has its own accounts, and each `command` soul its own program. */
function accountOf({ settings }: State, agent: string, on?: string): string {
  const backend = backendOf(settings, agent);
  return (backend === 'command' ? `${backend}:${agent}` : backend) + (on === undefined ? '' : `@${on}`);
}

/** The latest outage of the account on which an agent runs, if that has not answered since. */
export const outageOf = (state: State, agent: string, on?: string): Outage | undefined =>
  state.outages.get(accountOf(state, agent, on));

/** Whether an agent's backend may be called now. */
export function isAvailable(state: State, agent: string, now: number, on?: string): boolean {
  const outage = outageOf(state, agent, on);
  return !outage || (outage.until !== undefined && now >= outage.until);
}

/** Learns from how a run ended. True when the backend is out, so that the run is to be taken again later. */
export function noteOutcome(d: Decision, agent: string, outcome: Outcome, on?: string): boolean {
  const backend = accountOf(d.state, agent, on);
  const known = d.state.outages.get(backend);
  const waiting = !isAvailable(d.state, agent, d.now, on);
  if (outcome.ok) {
    if (known && !waiting) d.record({ type: 'outage.ended', backend });
    return false;
  }
  const { kind: cause, detail, resetsAt } = outcome.failure;
  if (cause !== 'usage-limit' && cause !== 'overloaded' && cause !== 'credentials') return false;
  // Runs that began before the outage was known fail one after another.
  if (waiting && (known?.cause === cause || known?.cause === 'credentials')) return true;

  const strikes = (known?.strikes ?? 0) + 1;
  if (cause === 'credentials') {
    d.record({ type: 'outage.began', backend, outage: { cause, strikes } });
    card(d, { kind: 'credentials', backend, detail }, ['yes']);
    return true;
  }
  const pause = Math.min(LONGEST_PAUSE, (cause === 'overloaded' ? FIRST_PAUSE : MINUTE) * 2 ** (strikes - 1));
  const until = resetsAt !== undefined && resetsAt > d.now ? resetsAt : d.now + pause;
  d.record({ type: 'outage.began', backend, outage: { cause, until, strikes } });
  // One outage is announced once. A limit that lifts much later than the last notice said is another.
  if (known?.cause !== cause || until - (known.until ?? 0) > 2 * LONGEST_PAUSE)
    post(d, 'main', { kind: 'outage', cause, until }, 'silent');
  return true;
}

/** Lets held work try again: a restart may have brought new credentials, and ✅ says that the old ones are mended. */
export function trustCredentials(d: Decision): void {
  for (const [backend, { cause }] of d.state.outages)
    if (cause === 'credentials') d.record({ type: 'outage.ended', backend });
  withdraw(d, 'settled', ({ kind }) => kind === 'credentials');
}
