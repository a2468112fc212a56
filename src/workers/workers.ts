import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { Queue } from 'bullmq';
import type { Worker } from '../core/worker/worker.ts';
import { type Log, silent } from '../host/ports/log.ts';
import type { RedisAddress, Workers } from '../host/ports/workers.ts';
import { folderId } from './identity.ts';
import { BEAT_MS, openLink, PREFIX } from './link.ts';
import { fetchParcel, serveParcels } from './transfer.ts';
import { HOSTS } from './wire.ts';

/** Redis keeps nothing of a run that is over: the journal is the record. */
const ONCE = { attempts: 1, removeOnComplete: true, removeOnFail: true };

/** The host's end of Redis. It does not wait for Redis, which may come and go. */
export async function connectWorkers(address: RedisAddress, store: string, log: Log): Promise<Workers> {
  const host = await folderId(store);
  const link = openLink(address, [HOSTS, host], log);
  const parcels = new Map<string, string>();
  const queues = new Map<string, Queue>();
  serveParcels(link, (run) => parcels.get(run));

  function withQueue(label: string, use: (queue: Queue) => Promise<unknown>): void {
    if (!link.connected()) return;
    const queue =
      queues.get(label) ?? new Queue(label, { connection: link.client, prefix: PREFIX }).on('error', () => {});
    queues.set(label, queue);
    use(queue).catch((error: unknown) => {
      log.warn({ label, why: String(error) }, 'A queue could not be used');
      // One that lost Redis while it was being opened would fail for ever.
      queues.delete(label);
      queue.close().catch(() => {});
    });
  }

  return {
    listen: (onBeat) =>
      void link.listen((message) => {
        if (message.type === 'beat')
          onBeat({ ...message, claims: message.claims.filter((claim) => claim.host === host) });
      }),
    connected: () => link.connected(),
    answer: (worker, answer) => void link.send(worker, { type: 'answer', ...answer }),
    offer(label, order, parcel) {
      const jobId = `${host}-${order.run}`;
      let queuedAt = -Infinity;
      parcels.set(order.run, parcel);
      return {
        queue() {
          if (performance.now() - queuedAt < 2 * BEAT_MS) return;
          queuedAt = performance.now();
          withQueue(label, (queue) => queue.add('run', { host, order }, { ...ONCE, jobId }));
        },
        close() {
          parcels.delete(order.run);
          withQueue(label, (queue) => queue.remove(jobId));
        },
      };
    },
    collect: ({ worker, claim, bytes }, file, signal) =>
      fetchParcel(link, { me: host, peer: worker, parcel: claim, bytes }, file, signal),
    close: async () => link.close(),
  };
}

/** Listens for long enough to hear every worker that is online. Rejects with the reason when Redis cannot be used. */
export async function rollCall(address: RedisAddress): Promise<Worker[]> {
  const link = openLink(address, [HOSTS, randomUUID()], silent);
  const heard = new Map<string, Worker>();
  link.listen((message) => message.type === 'beat' && heard.set(message.worker.id, message.worker));
  try {
    const silence = setTimeout(10 * BEAT_MS, new Error('It does not answer.'), { ref: false });
    const fault = await Promise.race([link.first, silence]);
    if (fault) throw fault;
    await setTimeout(2.5 * BEAT_MS);
    return [...heard.values()].filter(({ slots }) => slots > 0);
  } finally {
    link.close();
  }
}
