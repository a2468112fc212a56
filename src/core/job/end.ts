import type { Enclosure } from '../conversation/files.ts';
import { tell } from '../conversation/tell.ts';
import type { Decision } from '../decision.ts';
import { noteTrouble } from '../oversight/health.ts';
import { finishPlan } from '../plan/finish.ts';
import { post, withdraw } from '../post/outbox.ts';
import { describeEnding, describeResult } from '../prompts/verdict.ts';
import { quote } from '../text.ts';
import type { Ending } from './job.ts';
import { brief, roomOf } from './mail.ts';
import { showJob } from './thread.ts';
import { isPublished, type Verdict } from './verdict.ts';

/** What a job that finished leaves behind. */
export type Result = { verdict: Verdict; prose: string; enclosures: Enclosure[] };

const REMEMBERED_FILES = 20;

/** Ends a job that has no process and no live child: posts its verdict, tells whoever spawned it, and frees those after it. */
export function end(d: Decision, id: string, ending: Ending, result?: Result): void {
  const job = d.state.jobs.get(id);
  if (!job) return;
  const { verdict, enclosures = [] } = result ?? {};
  if (job.holding || job.posts.head !== undefined) {
    showJob(d, job, { is: 'ended', ending });
    post(d, roomOf(d.state, id), { kind: 'verdict', job: id, ending, verdict, enclosures }, 'silent');
  }
  const files = (verdict?.files ?? [])
    .filter(isPublished)
    .slice(0, REMEMBERED_FILES)
    .map(({ path, savedAs }) => savedAs ?? path);
  d.record({ type: 'job.ended', job: id, ending, at: d.now, counts: verdict?.counts ?? {}, files });
  withdraw(d, 'stopped', (notice) => (notice.kind === 'recheck' || notice.kind === 'resume') && notice.job === id);
  if (ending.as === 'failed')
    noteTrouble(d, { kind: 'job-failed', who: id, detail: describeEnding(ending) }, job.cause);

  const parent = job.ancestors.at(-1);
  if (ending.as !== 'declined') {
    const unheard = job.mail.filter(({ from }) => from.kind === 'owner').map(({ text }) => quote(text));
    if (unheard.length > 0) post(d, roomOf(d.state, id), { kind: 'unheard', job: id }, 'silent');
    const missed = unheard.length > 0 ? ['It ended without having answered this, from the owner:', ...unheard] : [];
    const news = [describeResult(id, ending, result), ...missed].join('\n');
    if (parent === undefined) tell(d, job.origin, news);
    else brief(d, parent, news);
  }
  for (const next of d.state.jobs.values()) {
    if (!next.after.includes(id)) continue;
    if (ending.as === 'verified') d.record({ type: 'job.freed', job: next.id, from: id });
    else if (ending.as === 'declined' && next.plan === job.plan) continue;
    else end(d, next.id, next.stopping ?? { as: 'skipped', after: id });
  }
  finishPlan(d, job.plan);
}
