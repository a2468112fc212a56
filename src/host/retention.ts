import { DAY } from '../core/time.ts';
import type { Host } from './host.ts';

const EVERY = DAY / 4;

/** Removes old stages, old versions and raw replies. Whatever a live job or an unsent post needs stays. */
export async function prune(host: Host): Promise<void> {
  const { stageDays, historyDays } = host.config().retention;
  const [stages, versions] = [host.now() - stageDays * DAY, host.now() - historyDays * DAY];
  const { jobs, chores } = host.state();
  const keep = new Set([
    ...jobs.values().flatMap(({ stage, home, published }) => [stage, home, ...published]),
    ...chores.keys(),
  ]);
  await host.workspace.prune({ stages, versions }, keep);
  await host.raw.prune(versions);
}

/** Prunes now and then, until the returned function is called. */
export function keepPruning(host: Host): () => void {
  const attempt = () =>
    void prune(host).catch((error: unknown) => host.log.warn({ err: error }, 'Old files could not be pruned'));
  const timers = [setTimeout(attempt, 2000), setInterval(attempt, EVERY)];
  return () => timers.forEach(clearTimeout);
}
