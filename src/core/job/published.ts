import { didWith } from '../conversation/deed.ts';
import type { Decision } from '../decision.ts';
import type { InputOf } from '../input.ts';
import { propose } from '../plan/propose.ts';
import { post } from '../post/outbox.ts';
import { describeVerdict } from '../prompts/verdict.ts';
import { end } from './end.ts';
import type { Ending, Job } from './job.ts';
import { brief, roomOf } from './mail.ts';
import { speak } from './speak.ts';
import { reportTrespasses } from './trespass.ts';
import { isPublished, type Verdict } from './verdict.ts';

type Report = NonNullable<Job['report']>;

/** A job whose `spawn` has been refused this often is not asked again. */
const REFUSALS = 2;

/** A job's stage has been published: it ends with its verdict, or waits for the children that it asked for. */
export function published(d: Decision, { job: id, verdict, enclosures, surveys }: InputOf<'published'>): void {
  const job = d.state.jobs.get(id);
  if (job?.phase !== 'publishing' || !job.report) return;
  const { report, origin, cause } = job;
  const order = d.state.serial;
  const room = roomOf(d.state, id);
  const spawned =
    report.drafted && !job.stopping ? propose(d, { origin, cause, parent: job }, report.drafted, surveys) : undefined;
  const appended = verdict.files.filter(({ status }) => status === 'appended').map(({ path }) => path);
  speak(d, id, didWith('appended', appended).concat(spawned ?? []), order);
  reportTrespasses(d, id, verdict);
  const clashed = verdict.files.filter(({ clash, status }) => clash || status === 'kept');
  if (clashed.length > 0) post(d, 'main', { kind: 'clash', job: id, files: clashed }, 'normal');
  const unmet = unmetAfter(job.unmet, verdict);
  d.record({ type: 'job.published', job: id, unmet });

  const refusal = spawned?.did === 'refused' ? spawned.reason : undefined;
  if (refusal !== undefined) d.record({ type: 'job.refused', job: id });
  const gaveUp = refusal !== undefined && job.setbacks.refusals + 1 >= REFUSALS;
  const unheard = !spawned && job.mail.length > 0 && !job.stopping;
  if ((spawned && !gaveUp) || unheard) {
    post(d, room, { kind: 'verdict', job: id, verdict, enclosures }, 'silent', { order });
    const refused =
      refusal === undefined
        ? ''
        : `\nYour spawn was refused: ${refusal} Do the work yourself, or report that you are blocked.`;
    brief(d, id, `Your files so far have been published. The verdict:\n${describeVerdict(verdict)}${refused}`);
    if (refusal !== undefined || unheard) d.record({ type: 'job.moved', job: id, phase: 'queued' });
    return;
  }

  const ending: Ending = gaveUp
    ? { as: 'blocked', reason: `Its spawn was refused: ${refusal}` }
    : endingOf(job, report, verdict, unmet);
  if (verdict.branch && job.scope.repo && !job.stopping)
    d.owe({ kind: 'check', job: id, repo: job.scope.repo.path, branch: verdict.branch });
  end(d, id, job.stopping ?? ending, { verdict, prose: report.prose, enclosures });
}

/** A failed claim stands until a later publication makes it good. */
function unmetAfter(before: string[], { files }: Verdict): string[] {
  const made = new Set(files.filter(isPublished).map(({ path }) => path));
  const failed = files.filter(
    ({ claimed, status }) => claimed && ['missing', 'empty', 'unchanged', 'refused'].includes(status),
  );
  return [...new Set([...before.filter((path) => !made.has(path)), ...failed.map(({ path }) => path)])];
}

function endingOf(job: Job, { actions, denied, objection }: Report, verdict: Verdict, unmet: string[]): Ending {
  if (actions.blocked !== undefined) {
    return {
      as: 'blocked',
      reason: actions.blocked,
      checked: job.alone ? 'alone' : job.company ? 'suspect' : undefined,
    };
  }
  const produced =
    verdict.branch !== undefined || verdict.files.some((file) => isPublished(file) || file.status === 'deleted');
  if (denied.length > 0 && !produced) return { as: 'denied', tools: denied };
  return unmet.length > 0 || verdict.failedClaims > 0 || objection ? { as: 'unverified', unmet } : { as: 'verified' };
}
