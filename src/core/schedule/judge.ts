import { tell } from '../conversation/tell.ts';
import type { Decision } from '../decision.ts';
import type { Plan } from '../plan/plan.ts';
import { post } from '../post/outbox.ts';
import { describeEnding } from '../prompts/verdict.ts';

const BLOCKED_RUNS = 3;

/** A schedule whose plans keep getting nowhere is paused, with one notice. */
export function judgeSchedule(d: Decision, { cause, results, origin }: Plan): void {
  const schedule = d.state.schedules.get(cause.schedule ?? '');
  if (schedule?.purpose !== 'prompt' || schedule.paused) return;
  const stuck = results.find(
    ({ ending }) => ending.as === 'blocked' || ending.as === 'denied' || ending.as === 'failed',
  )?.ending;
  const runs = stuck ? schedule.blockedRuns + 1 : 0;
  const paused = runs >= BLOCKED_RUNS || undefined;
  if (runs !== schedule.blockedRuns)
    d.record({ type: 'schedule.judged', schedule: schedule.id, blockedRuns: runs, paused });
  if (!paused || !stuck) return;
  post(d, 'main', { kind: 'schedule-paused', schedule: schedule.id, runs, ending: stuck }, 'ping');
  tell(
    d,
    origin,
    `Schedule ${schedule.id} is paused after ${runs} runs that got nowhere. The last: ${describeEnding(stuck)}`,
  );
}
