import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Failure, Outcome } from '../core/model/outcome.ts';
import type { Access, Agents, Progress } from '../host/ports/agents.ts';
import type { Order, Visit, Visits } from '../host/ports/workers.ts';

/** What a worker does its runs with. */
export type WorkerPorts = {
  agents: Agents;
  visits: Visits;
  /** What these resources give their holder on this machine. Throws when one is not ready for use. */
  accessTo: (resources: string[]) => Access;
  /** Removes this machine's secrets, which the host could not recognise. */
  redact: (text: string) => string;
};

type Work = {
  key: string;
  order: Order;
  folder: string;
  result: string;
  fetch: (file: string) => Promise<void>;
  onProgress: (progress: Progress) => void;
  /** Its reason is the run's failure. */
  signal: AbortSignal;
};

const NO_SHELL = 'On this machine you have file tools and no shell.';

/** Does a run that the host has granted, and saves its result. When it resolves, the run's processes are gone. */
export async function work(ports: WorkerPorts, job: Work): Promise<void> {
  const { agents, visits, redact } = ports;
  const { key, order, folder, result, signal, onProgress } = job;
  const [parcel, latest] = [join(folder, 'parcel.tar'), join(folder, 'latest')];
  let usage: Outcome['usage'] = { usd: 0, contextTokens: 0 };
  const failed = (failure: Failure): Outcome => ({
    ok: false,
    usage,
    failure: { ...failure, detail: redact(failure.detail) },
  });

  async function prepare(): Promise<Visit> {
    // If the job has run elsewhere since, this copy of its context is behind, and the briefing has to stand in for it.
    if ((await readFile(latest, 'utf8').catch(() => '')) !== order.context.previous) await visits.remove(folder);
    await mkdir(folder, { recursive: true });
    await writeFile(latest, order.run);
    await job.fetch(parcel);
    return visits.open(folder, order, parcel).finally(() => rm(parcel));
  }

  try {
    const access = ports.accessTo(order.resources.map(({ name }) => name));
    const visit = await prepare();
    const { soul, system, continuation, network, budgetUsd } = order;
    const briefing = agents.sandbox.kind === 'none' ? `${order.briefing}\n\n${NO_SHELL}` : order.briefing;
    const run = { key, soul, system, briefing, continuation, network, budgetUsd, access, view: visit.view, onProgress };
    const outcome = await agents.run(run, signal);
    usage = outcome.usage;
    if (outcome.ok) await visit.pack(result, { ...outcome, text: redact(outcome.text) });
    else await visit.pack(result, failed(signal.aborted ? (signal.reason as Failure) : outcome.failure));
  } catch (error) {
    const detail = error instanceof Error ? error.message : String(error);
    await visits.packBare(result, failed(signal.aborted ? (signal.reason as Failure) : { kind: 'crashed', detail }));
  } finally {
    await visits.clear(folder);
  }
}
