import type { Decision } from '../decision.ts';
import { post } from '../post/outbox.ts';
import type { Verdict } from './verdict.ts';

/** Tells the owner of attempts on files that were not the job's, unless a look at the same stage already has. */
export function reportTrespasses(
  d: Decision,
  job: string,
  { trespasses, trespassCount: count }: Pick<Verdict, 'trespasses' | 'trespassCount'>,
): void {
  if (count <= (d.state.jobs.get(job)?.trespassed ?? 0)) return;
  d.record({ type: 'job.trespassed', job, count });
  post(d, 'main', { kind: 'trespass', job, trespasses, count }, 'ping');
}
