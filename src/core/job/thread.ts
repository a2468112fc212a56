import type { Decision } from '../decision.ts';
import type { NoticeOf } from '../post/notice.ts';
import { post, revise } from '../post/outbox.ts';
import { threadOf } from '../post/room.ts';
import { gist } from '../text.ts';
import type { Job, JobStatus } from './job.ts';

type Steps = Pick<NoticeOf<'progress'>, 'steps' | 'doing'>;

/** Shows a job's status at the head of its thread and in its progress message, making each when it is first needed. */
export function showJob(d: Decision, job: Job, status: JobStatus, steps?: Steps): void {
  const { id, attempt } = job;
  // The head is in the main channel, where edits are scarce, so it skips the moment of publishing.
  const headline: NoticeOf<'job'> = {
    kind: 'job',
    job: id,
    parent: job.ancestors.at(-1),
    task: gist(job.prompt),
    status: status.is === 'publishing' ? { is: 'running' } : status,
  };
  let { head, progress } = job.posts;
  if (head === undefined) head = post(d, 'main', headline, 'silent', { thread: id, job: id });
  else revise(d, head, headline);

  const before = d.state.posts.get(progress ?? '')?.notice;
  const last = before?.kind === 'progress' ? before : { steps: 0, doing: '', since: d.now };
  const now = { steps: last.steps, doing: last.doing, ...steps };
  const notice: NoticeOf<'progress'> = {
    kind: 'progress',
    job: id,
    status: headline.status,
    attempt,
    ...now,
    since: last.since,
  };
  if (progress !== undefined) revise(d, progress, notice);
  else if (job.holding) progress = post(d, threadOf(head), notice, 'silent');

  if (head !== job.posts.head || progress !== job.posts.progress)
    d.record({ type: 'job.posted', job: id, posts: { head, progress } });
}
