import type { Done } from '../chore/chore.ts';
import { tell, tellNo } from '../conversation/tell.ts';
import type { Decision } from '../decision.ts';
import type { NoticeOf } from '../post/notice.ts';
import { card, post, withdraw } from '../post/outbox.ts';
import { quote } from '../text.ts';
import { reopen } from './again.ts';
import { pastJob } from './find.ts';

function inform(d: Decision, job: string, text: string): void {
  const origin = d.state.pastJobs.get(job)?.origin;
  if (origin) tell(d, origin, text);
}

/** The runtime has run the repository's check on a job's commit; the owner decides on the merge. */
export function checked(d: Decision, { chore: { job, repo, branch }, result: check }: Done<'check'>): void {
  withdraw(d, 'replaced', (notice) => notice.kind === 'merge' && notice.job === job);
  card(d, { kind: 'merge', job, repo, branch, check });
  inform(d, job, `The owner has been asked whether to merge ${branch.name}. The runtime's check: ${check.state}.`);
}

export function answerMerge(
  d: Decision,
  { job, repo, branch, check }: NoticeOf<'merge'>,
  yes: boolean,
  reason?: string,
): void {
  if (yes) return d.owe({ kind: 'merge', job, repo, branch, check });
  const past = d.state.pastJobs.get(job);
  if (past) tellNo(d, past.origin, `The owner said no to merging ${branch.name}. The branch is kept.`, reason);
}

export function merged(d: Decision, { chore: { job, repo, branch, check }, result }: Done<'merge'>): void {
  const { name, into } = branch;
  post(d, 'main', { kind: 'merged', job, into, result }, result.state === 'merged' ? 'silent' : 'normal');
  if (result.state === 'merged') return inform(d, job, `${name} was merged into ${into}.`);
  // Once the owner has put their own work aside, the same commit can still go in.
  if (result.state !== 'conflict') return void card(d, { kind: 'merge', job, repo, branch, check });
  inform(d, job, `${name} conflicts with ${into}, and has gone back to its job.`);
  const past = pastJob(d.state, job);
  const text = `Your branch conflicts with ${into}, which has now been merged into your clone. Resolve the conflicts, keeping the intent of both sides, and report again. In conflict:\n${quote(result.paths.join('\n'))}`;
  // A job that has been taken up again meanwhile brings a newer commit, and with it a new card.
  if (past) reopen(d, past, { from: { kind: 'runtime' }, text });
}
