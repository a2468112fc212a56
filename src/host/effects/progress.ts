import type { Item } from '../../core/conversation/conversation.ts';
import type { Host } from '../host.ts';
import type { Progress } from '../ports/agents.ts';

/** A progress message is edited this often at most. */
const PROGRESS_MS = 3000;

/** Submits a run's first report and its first step at once, and then the latest report now and then. */
export function followProgress(host: Host, job: string, run: string) {
  let sent: Progress | undefined;
  let pending: Progress | undefined;
  let timer: NodeJS.Timeout | undefined;

  function flush(): void {
    clearTimeout(timer);
    timer = pending && setTimeout(flush, PROGRESS_MS);
    if (!pending) return;
    if (!sent) markDelivered(host, host.state().jobs.get(job)?.run?.mail ?? []);
    void host.submit({ type: 'progressed', job, run, steps: pending.steps, doing: pending.doing });
    [sent, pending] = [pending, undefined];
  }

  return {
    report: (progress: Progress): void => {
      pending = progress;
      if (!timer || (sent?.steps === 0 && progress.steps > 0)) flush();
    },
    stop(): void {
      flush();
      clearTimeout(timer);
    },
  };
}

/** Shows the owner that their messages have reached the job. */
export function markDelivered({ surface }: Host, mail: Item[]): void {
  for (const { from } of mail)
    if (from.kind === 'owner' && from.channel && from.ref) surface.acknowledge(from.channel, from.ref, 'delivered');
}
