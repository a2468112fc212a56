import { tell } from '../conversation/tell.ts';
import type { Decision } from '../decision.ts';
import { post, withdraw } from '../post/outbox.ts';
import { judgeSchedule } from '../schedule/judge.ts';
import { MINUTE } from '../time.ts';

/** The end of a plan that took this long pings; the owner has probably put the phone down. */
const LONG = 5 * MINUTE;

/** Once a plan's last job has ended: one summary for people, and a turn for whoever spawned it. */
export function finishPlan(d: Decision, id: string): void {
  const plan = d.state.plans.get(id);
  if (!plan || plan.results.length < plan.jobs.length) return;
  const { results, startedAt, origin, cause } = plan;
  d.record({ type: 'plan.ended', plan: id });
  const stopped = results.filter(({ ending }) => ending.as === 'stopped').length;
  const skipped = results.filter(({ ending }) => ending.as === 'skipped').length;
  withdraw(d, stopped > 0 ? 'stopped' : 'settled', (notice) => notice.kind === 'plan' && notice.plan === id);

  if (plan.parent !== undefined) {
    if (d.state.jobs.get(plan.parent)?.phase === 'waiting')
      d.record({ type: 'job.moved', job: plan.parent, phase: 'queued' });
    return;
  }
  if (startedAt === undefined) return;
  // Whoever stopped all of a plan knows how it ended. A skipped job has no thread, so only the summary shows it.
  if (stopped === results.length) return;
  const ms = d.now - startedAt;
  const own = new Set(plan.jobs);
  const byStop = d.state.stops.values().some((stop) => stop.jobs.some((job) => own.has(job)));
  const isCutShort = byStop || stopped + skipped === results.length;
  post(d, origin.room, { kind: 'plan-ended', results, ms }, ms >= LONG && !isCutShort ? 'ping' : 'silent');
  // An owner's stop calls no model, and nor does a plan of which nothing came. The verdicts wait for the Brain's next turn.
  if (isCutShort) return;
  judgeSchedule(d, plan);
  const jobs = plan.jobs.join(', ');
  tell(
    d,
    origin,
    `Every job of this plan has ended: ${jobs}. Sum up for the owner. Verdicts are facts; a job's report is its claim.`,
    cause,
  );
}
