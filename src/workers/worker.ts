import { hostname } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { Worker as Consumer } from 'bullmq';
import { SetupError } from '../core/setup-error.ts';
import { DAY } from '../core/time.ts';
import type { Log } from '../host/ports/log.ts';
import type { RedisAddress } from '../host/ports/workers.ts';
import { openClaims } from './claims.ts';
import { BEAT_MS, connect, openLink, PREFIX } from './link.ts';
import { deadAmong } from './locks.ts';
import { takeSeat } from './seat.ts';
import { serveParcels } from './transfer.ts';
import { HOSTS, MOST_SLOTS, queued } from './wire.ts';
import type { WorkerPorts } from './work.ts';

type Options = WorkerPorts & {
  redis: RedisAddress;
  label: string;
  slots: number;
  store: string;
  keepDays: number;
  log: Log;
};

/** How long a worker that is shutting down waits for the host to take its last results. */
const FAREWELL_MS = 5 * BEAT_MS;

/** Faults that may go away. A wrong password or certificate won't. */
const AWAY = /ECONNRE|ETIMEDOUT|E(HOST|NET)UNREACH|EAI_AGAIN|ENOTFOUND|LOADING/;

/** Takes a label's jobs until it is closed. Throws a `SetupError` when Redis refuses it. */
export async function startWorker(options: Options): Promise<{ close(): Promise<void> }> {
  const { redis, label, log, agents, visits } = options;
  const seat = await takeSeat(options.store, label);
  const link = openLink(redis, [seat.id], log);
  const fault: NodeJS.ErrnoException | undefined = await link.first;
  if (fault && !AWAY.test(`${fault.code} ${fault.message}`)) {
    link.close();
    throw new SetupError(
      options.redact(`Redis cannot be used (${fault.message}). Check BANTO_REDIS_URL, and with TLS, BANTO_REDIS_CA.`),
    );
  }

  const machine = hostname().replace(/[^\w.-]/g, '-');
  const worker = {
    id: seat.id,
    label,
    name: machine.slice(0, 64) || label,
    slots: Math.min(options.slots, MOST_SLOTS),
    sandboxed: agents.sandbox.kind !== 'none',
  };
  let dead: string[] = [];
  const warn = (error: unknown) => log.warn({ why: String(error) }, 'The worker had a fault, and goes on');
  const beat = () => link.send(HOSTS, { type: 'beat', worker, claims: claims.all(), dead });
  const claims = await openClaims(options, seat, link, () => void beat());
  serveParcels(link, (claim) => claims.fileOf(claim));
  link.listen((message) => {
    if (message.type !== 'answer') return;
    for (const ruling of message.rulings) claims.obey(ruling).catch(warn);
    deadAmong(message.missing).then((found) => (dead = found), warn);
  });

  async function prune(): Promise<void> {
    const before = Date.now() - options.keepDays * DAY;
    for (const claim of await seat.prune(before, claims.all(), (folder) => visits.remove(folder)))
      await claims.forget(claim);
  }
  await prune().catch(warn);
  const timers = [setInterval(() => void beat(), BEAT_MS), setInterval(() => void prune().catch(warn), DAY / 4)];

  const underWay = new Set<Promise<void>>();
  async function take({ data }: { data: unknown }): Promise<void> {
    if (worker.slots === 0) return;
    const { host, order } = queued.parse(data);
    log.info({ job: order.job, run: order.run }, 'Took a job');
    const taken = claims.take(host, order);
    underWay.add(taken);
    await taken.finally(() => underWay.delete(taken));
    log.info({ job: order.job, run: order.run }, 'Finished a job');
  }
  // A job that stalls is never handed on by BullMQ. The host offers it again, if it had granted no claim.
  const consumer = new Consumer(label, take, {
    connection: connect(redis),
    prefix: PREFIX,
    concurrency: worker.slots,
    maxStalledCount: 0,
    lockDuration: 10 * BEAT_MS,
    stalledInterval: 5 * BEAT_MS,
    runRetryDelay: BEAT_MS,
    drainDelay: 2,
  });
  consumer.on('error', (error) => log.debug({ why: error.message }, 'The queue had a fault'));
  consumer.on('failed', (_job, error) => warn(error));
  await beat();

  return {
    async close() {
      worker.slots = 0;
      consumer.close(true).catch(warn);
      claims.endAll();
      await Promise.allSettled(underWay);
      await Promise.race([beat(), setTimeout(BEAT_MS)]);
      for (let left = FAREWELL_MS; left > 0 && claims.all().length > 0; left -= 100) await setTimeout(100);
      timers.forEach(clearInterval);
      link.close();
      seat.leave();
    },
  };
}
