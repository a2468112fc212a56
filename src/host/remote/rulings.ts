import { describeMail } from '../../core/prompts/briefing.ts';
import type { Host } from '../host.ts';
import type { Claim, Ruling } from '../ports/workers.ts';

/** The host's ruling on each claim. It follows from the journal alone, so a result is dropped only once it is recorded. */
export function rulingsFor(host: Host, claims: Claim[]): Ruling[] {
  const { jobs } = host.state();
  const byRun = new Map(jobs.values().map((job) => [job.run?.id, job]));
  return claims.flatMap(({ id: claim, run: key }): Ruling[] => {
    const job = byRun.get(key);
    const run = job?.run;
    if (run && !run.taker && !job.stopping) return [];
    if (!job || run?.taker?.claim !== claim) return [{ claim, do: 'drop' }];
    if (job.stopping) return [{ claim, do: 'stop' }];
    if (job.mail.length === 0 || run.deaf) return [{ claim, do: 'run' }];
    const text = host.redact(describeMail(job.id, job.mail));
    return [{ claim, do: 'run', mail: { after: run.mail.length, items: job.mail.length, text } }];
  });
}
