import type { Decision } from '../decision.ts';
import type { Job } from '../job/job.ts';
import { card, withdraw } from '../post/outbox.ts';
import type { State } from '../state.ts';
import { local } from '../time.ts';
import { NOTHING_SPENT } from './facts.ts';
import type { Usage } from './outcome.ts';

/** Less than this buys no run. */
export const CENT = 0.01;

export const today = (state: State, now: number): string => local(now, state.settings.timeZone).day;

export function charge(d: Decision, agent: string, { usd }: Pick<Usage, 'usd'>, job?: string): void {
  if (usd !== 0) d.record({ type: 'model.charged', day: today(d.state, d.now), agent, job, usd });
}

/** What may still be spent today; infinite with no cap. */
function leftToday(state: State, now: number): number {
  const { usdPerDay } = state.settings.limits;
  if (usdPerDay === undefined) return Infinity;
  const { usd, extra } = state.spending.get(today(state, now)) ?? NOTHING_SPENT;
  return usdPerDay + extra - usd;
}

export const atCap = (state: State, now: number): boolean => leftToday(state, now) < CENT;

export const leftForJob = ({ settings }: State, job: Job): number =>
  (settings.limits.usdPerJob ?? Infinity) - job.spent.usd;

/**
 * The most that a job's next run may spend, or nothing if it has to wait. Each running job's whole allowance
 * is set aside, so that parallel runs can't pass the daily cap together. The last one gets what is left.
 */
export function allowance(state: State, job: Job, now: number): number | undefined {
  const { usdPerDay = Infinity, jobs } = state.settings.limits;
  const own = leftForJob(state, job);
  const wanted = Number.isFinite(own) ? own : usdPerDay / jobs;
  const reserved = state.jobs.values().reduce((sum, { run }) => sum + (run?.budgetUsd ?? 0), 0);
  const free = leftToday(state, now) - reserved;
  if (free >= wanted) return wanted;
  return reserved === 0 && free >= CENT ? free : undefined;
}

/** Offers more, once for each time that the cap holds work back. */
export function offerMore(d: Decision): void {
  const day = today(d.state, d.now);
  const { usd, extra, asked } = d.state.spending.get(day) ?? NOTHING_SPENT;
  const { usdPerDay } = d.state.settings.limits;
  if (asked || usdPerDay === undefined) return;
  // Chat, or a lowered cap, can leave the day several caps over, and a yes has to let work start.
  const more = usdPerDay * Math.max(1, Math.ceil((CENT - leftToday(d.state, d.now)) / usdPerDay));
  d.record({ type: 'cap.reached', day });
  card(d, { kind: 'daily-cap', day, spent: usd, cap: usdPerDay + extra, more });
}

/** An offer lapses when the day ends or the cap is raised in the settings. */
export function closeStaleOffer(d: Decision): void {
  if (d.state.spending.values().some(({ asked }) => asked)) {
    withdraw(d, 'settled', (notice) => notice.kind === 'daily-cap' && !atCap(d.state, d.now));
  }
}
