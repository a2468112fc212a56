import type { Ending, JobStatus, Wait } from '../core/job/job.ts';
import type { FileStatus, Verdict } from '../core/job/verdict.ts';
import { shorten } from './literal.ts';
import { each, quoted, row, type Row, whole } from './table.ts';
import type { View } from './view.ts';

/** How a job ended, in a few words that are all the runtime's. */
export function endingText(ending: Ending, { w }: View): string {
  if (ending.as === 'failed') return w.job.failed[ending.why];
  if (ending.as === 'stopped') return ending.unconfirmed ? w.workers.unconfirmed : w.job.stoppedBy[ending.by];
  if (ending.as === 'blocked' && ending.checked) return w.job.blocked[ending.checked];
  return w.job.ending[ending.as];
}

/** What lies behind an ending. A summary gives `most`, to cut long reasons short. */
export function endingRows(ending: Ending, { w }: View, depth = 0, most = Infinity): Row[] {
  switch (ending.as) {
    case 'unverified':
      return [row(depth, ending.unmet.length > 0 ? [w.job.unmet, ...each(ending.unmet)] : w.job.unbackedReport)];
    case 'blocked':
      return quoted(shorten(ending.reason, most), depth);
    case 'denied':
      return [row(depth, w.job.deniedTools, each(ending.tools))];
    case 'failed':
      return ending.detail ? quoted(shorten(ending.detail, most), depth) : [];
    case 'skipped':
      return [row(depth, w.job.skippedFor, whole(ending.after))];
    default:
      return [];
  }
}

type Naming = (texts: string[]) => string;

function waitText(wait: Wait, { w }: View, named: Naming): string {
  if (wait.for === 'after') return w.job.after(named(wait.jobs));
  if (wait.for === 'worker') return w.workers[wait.busy ? 'busy' : 'offline'](named([wait.label]));
  return wait.for === 'lock' ? w.job.inLine(named([wait.what]), wait.place) : w.job.wait[wait.for];
}

/** How a job stands, for a sentence. */
export function statusText(status: JobStatus, view: View, named: Naming = (texts) => view.list(texts)): string {
  if (status.is === 'ended') return endingText(status.ending, view);
  return status.is === 'queued' ? waitText(status.wait, view, named) : view.w.job.status[status.is];
}

/** How a job stands, for a table. */
export const statusCell = (status: JobStatus, view: View): string =>
  statusText(status, view, (texts) => texts.join(', '));

/** How many files there are of each status, deletions first. */
export function countsText(counts: Verdict['counts'], { w }: View): string {
  return (Object.keys(w.job.file) as FileStatus[])
    .flatMap((status) => (counts[status] ? [w.job.count(w.job.file[status], counts[status])] : []))
    .join(w.common.comma);
}
