import type { Cause } from '../conversation/conversation.ts';
import { isWaiting, tell } from '../conversation/tell.ts';
import type { Decision } from '../decision.ts';
import { post } from '../post/outbox.ts';
import { threadOf } from '../post/room.ts';
import { overseerOf } from '../roster.ts';
import type { State } from '../state.ts';
import { gist, quote } from '../text.ts';
import { HOUR, MINUTE } from '../time.ts';
import type { Trouble } from './trouble.ts';

/** Trouble is gathered for this long, so that one cause wakes the overseer once. */
const GATHER = MINUTE;
/** The least time from one sweep's wake-up to the next. */
const REST = 10 * MINUTE;
/** This many corrected mismatches, among an agent's last `RUN_OF` runs, are trouble. */
const CORRECTED = 3;
const RUN_OF = 20;

const MEANING: Record<Trouble['kind'], string> = {
  unbacked:
    'said it was doing something, gave no action for it, and did not mend that when corrected. The owner has been alerted',
  corrections: 'has needed several corrections lately',
  unreadable: 'gave ACTIONS that could not be read, even after corrections',
  'turn-failed': 'could not take a turn',
  'job-failed': '(a job) failed',
  stall: '(a job) has shown no sign of life for a long time',
};

/** Keeps something for the next sweep. What the overseer's own enquiries stir up is not kept, or it would never rest. */
export function noteTrouble(d: Decision, trouble: Omit<Trouble, 'at'>, cause?: Cause): void {
  const overseer = overseerOf(d.state.settings);
  if (!overseer || overseer.id === trouble.who || cause?.by === 'health') return;
  d.record({ type: 'trouble.noted', trouble: { ...trouble, detail: gist(trouble.detail, 300), at: d.now } });
}

/** One corrected mismatch is nothing; a run of them, since the overseer last looked, is trouble. */
export function noteCorrection(d: Decision, agent: string, cause: Cause): void {
  const { activity, incident, troubles } = d.state;
  const recent = (activity.get(agent) ?? []).slice(-RUN_OF).filter(({ at }) => at > (incident?.at ?? 0));
  const count = recent.filter(({ fault }) => fault?.kind === 'mismatch').length;
  if (count < CORRECTED || troubles.some(({ kind, who }) => kind === 'corrections' && who === agent)) return;
  noteTrouble(
    d,
    { kind: 'corrections', who: agent, detail: `${count} mismatches in its last ${recent.length} replies` },
    cause,
  );
}

/** Hands the overseer the troubles noted so far. It works within the turn budget of the request that went wrong. */
export function wakeOverseer(d: Decision, cause?: Cause): void {
  const { troubles, incident, settings } = d.state;
  const overseer = overseerOf(settings);
  if (troubles.length === 0) return;
  if (!overseer) return d.record({ type: 'troubles.cleared' });
  const ongoing = incident && d.now - incident.at < HOUR ? incident.post : undefined;
  const head = ongoing ?? post(d, 'main', { kind: 'incident', troubles }, 'silent', { thread: overseer.name });
  const list = troubles.map(({ kind, who, detail }) => `${who} ${MEANING[kind]}:\n${quote(detail)}`).join('\n');
  const woken: Cause = { chain: cause?.chain ?? d.id('chain'), by: 'health', relayed: true };
  const to = { agent: overseer.id, room: threadOf(head) };
  const text = `The health sweep found trouble.\n${list}`;
  if (!isWaiting(d.state, to, text)) tell(d, to, text, woken);
  d.record({ type: 'troubles.cleared', incident: { at: d.now, post: head } });
}

/** When the sweep next has something to do. While all is well, it has not. */
export function sweepDue({ troubles: [first], incident }: State): number | undefined {
  return first && Math.max(first.at + GATHER, incident ? incident.at + REST : 0);
}

export function sweep(d: Decision): void {
  if (d.now >= (sweepDue(d.state) ?? Infinity)) wakeOverseer(d);
}
