import type { Decision } from '../decision.ts';
import { liveJobs } from '../job/find.ts';
import { isCalledOff } from '../job/job.ts';
import { today } from '../model/budget.ts';
import { post } from '../post/outbox.ts';
import { waitingFor } from '../post/waiting.ts';
import type { State } from '../state.ts';

function unknownRunsSince({ spending, tally: { since } }: State): number {
  const days = [...spending].filter(([day]) => day >= (since?.day ?? ''));
  return Math.max(0, days.reduce((sum, [, { unknownRuns }]) => sum + unknownRuns, 0) - (since?.unknownRuns ?? 0));
}

/** At the end of quiet hours. It pings only if a ping was held back, and still stands. */
export function digest(d: Decision): void {
  const { jobs, pastJobs, spending } = d.state;
  const { held, since, ...counts } = d.state.tally;
  const tally = { ...counts, heldPings: held.length };
  const waiting = waitingFor(d.state);
  if (tally.ended + tally.heldPings + waiting.length === 0) return;
  const live = liveJobs(d.state).map(({ id }) => id);
  const troubled = [...pastJobs.values()]
    .filter(({ id, endedAt }) => endedAt > (since?.at ?? 0) && !jobs.has(id))
    .filter(({ ending }) => ending.as !== 'verified' && !isCalledOff(ending))
    .map(({ id, ending }) => ({ job: id, ending }));
  const notice = { kind: 'digest' as const, tally, unknownRuns: unknownRunsSince(d.state), troubled, waiting, live };
  post(d, 'main', notice, tally.heldPings > 0 ? 'ping' : 'silent', { requested: true });
  const day = today(d.state, d.now);
  d.record({ type: 'digest.made', since: { at: d.now, day, unknownRuns: spending.get(day)?.unknownRuns ?? 0 } });
}
