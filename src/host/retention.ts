import { sep } from 'node:path';
import { DAY } from '../core/time.ts';
import type { Host } from './host.ts';

const EVERY = DAY / 4;

/** Removes old stages, old versions and raw replies. Whatever a live job or an unsent post needs stays. */
export async function prune(host: Host): Promise<void> {
  const { stageDays, historyDays } = host.config().retention;
  const [stages, versions] = [host.now() - stageDays * DAY, host.now() - historyDays * DAY];
  const { jobs, chores, conversations, posts } = host.state();
  const unsent = posts
    .values()
    .flatMap(({ shown, notice }) => (!shown && 'enclosures' in notice ? notice.enclosures : []));
  const keep = new Set([
    ...jobs.values().flatMap(({ stage, home, published }) => [stage, home, ...published]),
    ...chores.keys(),
    ...conversations.values().flatMap(({ turn }) => (turn?.reply ? [turn.reply.raw] : [])),
    // One of the folders on the way to an enclosure is named by its key.
    ...unsent.flatMap((enclosure) => ('file' in enclosure ? enclosure.file.split(sep) : [])),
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
