import type { Decision } from '../decision.ts';
import type { InputOf } from '../input.ts';
import { end } from '../job/end.ts';
import { charge } from '../model/budget.ts';
import { card, withdraw } from '../post/outbox.ts';

/** The workers that are online now. */
export function counted(d: Decision, { workers }: InputOf<'counted'>): void {
  if (JSON.stringify(workers) !== JSON.stringify(d.state.workers)) d.record({ type: 'workers.counted', workers });
}

/** The first claim on a run is the only one that is ever granted. That is why no run starts twice, whatever Redis forgets. */
export function claimed(d: Decision, { job, run: id, taker }: InputOf<'claimed'>): void {
  const { run, stopping } = d.state.jobs.get(job) ?? {};
  if (run?.id === id && !run.taker && !stopping) d.record({ type: 'run.taken', job, taker });
}

/** A run on a worker has no result. If no worker took it, the job goes back in line; otherwise it is given up on. */
export function lost(d: Decision, { job: id, run: key, gone }: InputOf<'lost'>): void {
  const job = d.state.jobs.get(id);
  if (job?.run?.id !== key) return;
  const { taker, startedAt } = job.run;
  d.record({ type: 'job.ran', job: id, usd: 0, ms: taker ? d.now - startedAt : 0, answered: false });
  if (!taker) return;
  charge(d, job.soul, {}, id);

  const resources = d.state.settings.resources
    .filter(({ name, exclusive }) => exclusive && job.scope.resources.includes(name))
    .map(({ name }) => name);
  if (!gone && resources.length > 0) {
    const doubt = { ...taker, job: id, resources };
    d.record({ type: 'doubt.raised', doubt });
    card(d, { kind: 'doubt', ...doubt }, ['yes']);
  }

  const what = gone ? 'ended before it gave a result' : 'stopped answering, and may still be running it';
  const detail = `The worker ${taker.name} (${job.scope.on}) ${what}. Nothing of this run is published.`;
  if (!job.stopping) return end(d, id, { as: 'failed', why: 'worker', detail });
  if (gone) return;
  const { stopping } = job;
  const ending = stopping.as === 'stopped' ? { ...stopping, unconfirmed: true as const } : { detail, ...stopping };
  d.record({ type: 'jobs.stopping', jobs: [id], ending });
}

/** A worker has confirmed that the run is over, or the owner has. */
export function endDoubt(d: Decision, claim: string): void {
  if (!d.state.doubts.has(claim)) return;
  d.record({ type: 'doubt.ended', claim });
  withdraw(d, 'settled', (notice) => notice.kind === 'doubt' && notice.claim === claim);
}
