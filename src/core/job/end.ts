import type { Enclosure } from '../conversation/files.ts';
import { tell } from '../conversation/tell.ts';
import type { Decision } from '../decision.ts';
import { noteTrouble } from '../oversight/health.ts';
import { finishPlan } from '../plan/finish.ts';
import { post, withdraw } from '../post/outbox.ts';
import { describeEnding, describeResult } from '../prompts/verdict.ts';
import type { State } from '../state.ts';
import { quote } from '../text.ts';
import type { Ending, Job, JobEnd } from './job.ts';
import { brief, roomOf } from './mail.ts';
import { showJob } from './thread.ts';
import { isPublished, type Verdict } from './verdict.ts';

/** What a job that finished leaves behind. */
type Result = { verdict: Verdict; prose: string; enclosures: Enclosure[] };

/** A job that has no process and no live child, and how it is to end. */
export type End = { job: Job; ending: Ending; result?: Result };

const REMEMBERED_FILES = 20;

/** Ends one job. */
export function end(d: Decision, id: string, ending: Ending, result?: Result): void {
  const job = d.state.jobs.get(id);
  if (job) endAll(d, [{ job, ending, result }]);
}

/**
 * Ends jobs, and those that could only have run after them: posts their verdicts, tells whoever spawned them, and frees
 * those that waited. A whole queue may end at once, so it takes few facts, each of which copies the state once.
 */
export function endAll(d: Decision, given: End[]): void {
  if (given.length === 0) return;
  const followers = followersOf(d.state);
  const ends = withSkipped(given, followers);
  for (const each of ends) showEnd(d, each);
  d.record({ type: 'jobs.ended', at: d.now, ends: ends.map(summaryOf) });
  withdraw(d, 'stopped', (each) => (each.kind === 'recheck' || each.kind === 'resume') && !d.state.jobs.has(each.job));
  for (const { job, ending } of ends) {
    if (ending.as === 'failed')
      noteTrouble(d, { kind: 'job-failed', who: job.id, detail: describeEnding(ending) }, job.cause);
    const freed = ending.as === 'verified' ? followers.get(job.id) : undefined;
    if (freed) d.record({ type: 'jobs.freed', jobs: freed.map(({ id }) => id), from: job.id });
  }
  const byPlan = Map.groupBy(ends, ({ job }) => job.plan);
  for (const group of byPlan.values()) tellSpawner(d, group);
  for (const plan of byPlan.keys()) finishPlan(d, plan);
}

/** The jobs that wait for each job. */
function followersOf({ jobs }: State): Map<string, Job[]> {
  const followers = new Map<string, Job[]>();
  for (const job of jobs.values()) for (const id of job.after) followers.set(id, [...(followers.get(id) ?? []), job]);
  return followers;
}

function withSkipped(given: End[], followers: Map<string, Job[]>): End[] {
  const ends = new Map(given.map((each) => [each.job.id, each]));
  // The loop also meets the entries that it adds.
  for (const [id, { ending }] of ends) {
    if (ending.as === 'verified') continue;
    for (const job of followers.get(id) ?? [])
      if (!ends.has(job.id)) ends.set(job.id, { job, ending: job.stopping ?? { as: 'skipped', after: id } });
  }
  return [...ends.values()];
}

function summaryOf({ job, ending, result }: End): JobEnd & { files: string[] } {
  const { files = [], counts = {} } = result?.verdict ?? {};
  const published = files.filter(isPublished).slice(0, REMEMBERED_FILES);
  return { job: job.id, ending, counts, files: published.map(({ path, savedAs }) => savedAs ?? path) };
}

/** What owners wrote to a job, and it has not heard. */
const unheardBy = ({ mail }: Job): string[] => mail.filter(({ from }) => from.kind === 'owner').map(({ text }) => text);

function showEnd(d: Decision, { job, ending, result }: End): void {
  if (job.holding || job.posts.head !== undefined) {
    const { verdict, enclosures = [] } = result ?? {};
    showJob(d, job, { is: 'ended', ending });
    post(d, roomOf(d.state, job.id), { kind: 'verdict', job: job.id, ending, verdict, enclosures }, 'silent');
  }
  if (ending.as !== 'declined' && unheardBy(job).length > 0)
    post(d, roomOf(d.state, job.id), { kind: 'unheard', job: job.id }, 'silent');
}

/** Tells whoever spawned these jobs, which are of one plan. Of a plan that was declined, it has been told already. */
function tellSpawner(d: Decision, ends: End[]): void {
  const [first] = ends;
  if (!first || first.ending.as === 'declined') return;
  const news = ends.flatMap(({ job, ending, result }) => {
    const unheard = unheardBy(job).map(quote);
    const missed = unheard.length > 0 ? ['It ended without having answered this, from the owner:', ...unheard] : [];
    return [describeResult(job.id, ending, result), ...missed];
  });
  const parent = first.job.ancestors.at(-1);
  if (parent === undefined) tell(d, first.job.origin, news.join('\n'));
  else brief(d, parent, news.join('\n'));
}
