import type { EffectOf } from '../../core/effect.ts';
import type { Input } from '../../core/input.ts';
import type { Job } from '../../core/job/job.ts';
import type { Outcome } from '../../core/model/outcome.ts';
import type { State } from '../../core/state.ts';
import { checkOutcome } from '../../core/worker/outcome.ts';
import type { Taker } from '../../core/worker/worker.ts';
import { isDiskFull } from '../disk-full.ts';
import type { Host } from '../host.ts';
import type { Claim } from '../ports/workers.ts';
import { keepTurn, orderFor } from '../remote/order.ts';
import type { Roll } from '../remote/roll.ts';
import { followProgress, markDelivered } from './progress.ts';

/** Why there is no result. `gone` says that none of the run's processes is left, or that there never was one. */
type Loss = { gone: boolean };

/** A transfer that is over. `arrived` rejects if it failed. */
type Transfer = { arrived: Promise<void> };

type Watch = { host: Host; roll: Roll; job: string; run: string; signal: AbortSignal };

/** One run of a job on a worker. It is safe to repeat: after a restart it finds the run wherever it has got to. */
export async function runRemotely(
  host: Host,
  effect: EffectOf<'run'>,
  label: string,
  signal: AbortSignal,
): Promise<Input> {
  const { roll, workspace } = host;
  const { id, scope, stage, home, published } = effect.job;
  const { id: run, budgetUsd } = effect.run;
  if (!roll) return { type: 'lost', job: id, run, gone: false };
  const { view } = await workspace.stage({ key: stage, home, job: id, scope, earlier: published });
  try {
    const parcel = await workspace.pack(stage, {
      run,
      scans: scope.scans,
      besides: earlierWork(host.state(), effect.job),
    });
    const order = await orderFor(host, effect, view.home, parcel.bytes);
    const offer = roll.workers.offer(label, order, parcel.file);
    const watch = { host, roll, job: id, run, signal };
    const result = await grant(watch, label, () => offer.queue())
      .then((taker) => (taker ? follow(watch, taker, parcel.inbound) : { gone: true }))
      .finally(() => offer.close());
    if ('gone' in result) return { type: 'lost', job: id, run, ...result };

    const outcome = await result.arrived
      .then(() => workspace.takeBack(stage, run, (claimed) => checkOutcome(claimed, budgetUsd, host.now())))
      .catch(refused);
    const reply = outcome.ok ? outcome.text : undefined;
    await keepTurn(host, id, view.home, reply);
    if (reply !== undefined) {
      const input = order.continuation ?? order.briefing;
      await host.raw.write(run, { agent: order.soul.id, input, reply, contextTokens: outcome.usage.contextTokens });
    }
    return { type: 'ran', job: id, run, outcome, ...(await workspace.trespasses(stage)) };
  } finally {
    await workspace.release(stage);
  }
}

/** The publications that a job builds on: its own, its descendants', and those of the jobs that it waited for. */
function earlierWork({ pastJobs }: State, job: Job): string[] {
  const roots = [job.id, ...job.follows];
  const others = pastJobs
    .values()
    .filter(({ id, ancestors }) => [id, ...ancestors].some((each) => roots.includes(each)));
  return [...new Set([...others, job].flatMap(({ published }) => published))];
}

function refused(error: Error): Outcome {
  // A full disk is the host's fault, and the worker still has the result.
  if (isDiskFull(error)) throw error;
  const detail = `What the worker sent back was refused. ${error.message}`;
  return { ok: false, failure: { kind: 'crashed', detail }, usage: { contextTokens: 0 } };
}

/** The job as the journal has it now. Throws once the run is no longer owed. */
function current({ host, job: id, run, signal }: Watch): Job {
  signal.throwIfAborted();
  const job = host.state().jobs.get(id);
  if (job?.run?.id !== run) throw new Error('The run is over.');
  return job;
}

/** Offers the run until a claim on it is journaled. Gives nothing when it is stopped first, or nobody is left to take it. */
async function grant(watch: Watch, label: string, queue: () => void): Promise<Taker | undefined> {
  const { host, roll, job, run } = watch;
  for (;;) {
    const { run: { taker } = {}, stopping } = current(watch);
    if (taker || stopping) return taker;
    const beats = roll.online().filter(({ worker }) => worker.label === label);
    const isCounted = host.state().workers.some((worker) => worker.label === label);
    if (!isCounted && beats.length === 0) return undefined;
    const isReady = (claim: Claim) => claim.run === run && claim.state === 'ready';
    const beat = beats.find(({ claims }) => claims.some(isReady));
    const claim = beat?.claims.find(isReady);
    if (beat && claim) {
      const { id: worker, name } = beat.worker;
      await host.submit({ type: 'claimed', job, run, taker: { worker, name, claim: claim.id } });
      roll.answer(beat);
    } else {
      queue();
      await roll.next();
    }
  }
}

/** Passes on what the worker says of the run, until its result is in the file `inbound` or will never be. */
async function follow(watch: Watch, taker: Taker, inbound: string): Promise<Loss | Transfer> {
  const { host, roll, job, run } = watch;
  const progress = followProgress(host, job, run);
  const collecting = new AbortController();
  let arrived: Promise<void> | undefined;
  let signs = 0;
  try {
    for (;;) {
      const { worker, claim, isForgotten } = roll.newsOf(taker);
      if (claim?.steered) await noteSteering(watch, claim.steered);
      if (claim?.progress && claim.progress.signs > signs) progress.report(claim.progress);
      signs = claim?.progress?.signs ?? signs;

      if (isForgotten || roll.isDead(taker.claim)) return { gone: true };
      const isUnconfirmed = current(watch).stopping && roll.isOffline(worker);
      if (isUnconfirmed || roll.isLost(worker)) return { gone: claim?.state === 'done' };
      if (claim?.state !== 'done') {
        await roll.next();
        continue;
      }
      const source = { worker, claim: claim.id, bytes: claim.bytes ?? 0 };
      arrived ??= roll.workers.collect(source, inbound, collecting.signal);
      const isOver = await Promise.race([Promise.allSettled([arrived]).then(() => true), roll.next()]);
      if (isOver) return { arrived };
    }
  } finally {
    progress.stop();
    collecting.abort();
  }
}

async function noteSteering(watch: Watch, { after, items, taken }: NonNullable<Claim['steered']>): Promise<void> {
  const { id, run, mail } = current(watch);
  if (!run || run.deaf || run.mail.length !== after || items > mail.length) return;
  if (taken) markDelivered(watch.host, mail.slice(0, items));
  await watch.host.submit({ type: 'steered', job: id, run: run.id, items, taken });
}
