import type { Ending, JobStatus, Wait } from '../core/job/job.ts';
import type { FileStatus, Verdict } from '../core/job/verdict.ts';
import { shorten } from './literal.ts';
import { each, quoted, row, type Row, whole } from './table.ts';
import type { View } from './view.ts';

/** How a job ended, in a few words that are all the runtime's. */
export function endingText(ending: Ending, { words }: View): string {
  if (ending.as === 'failed') return words.job.failed[ending.why];
  if (ending.as === 'stopped') return ending.unconfirmed ? words.workers.unconfirmed : words.job.stoppedBy[ending.by];
  if (ending.as === 'blocked' && ending.checked) return words.job.blocked[ending.checked];
  if (ending.as === 'undone' && ending.partly) return words.job.partlyUndone;
  return words.job.ending[ending.as];
}

/** What lies behind an ending. A summary gives `most`, to cut long reasons short. */
export function endingRows(ending: Ending, { words }: View, depth = 0, most = Infinity): Row[] {
  switch (ending.as) {
    case 'unverified':
      return [
        row(depth, ending.unmet.length > 0 ? [words.job.unmet, ...each(ending.unmet)] : words.job.unbackedReport),
      ];
    case 'blocked':
      return quoted(shorten(ending.reason, most), depth);
    case 'denied':
      return [row(depth, words.job.deniedTools, each(ending.tools))];
    case 'failed':
      return ending.detail ? quoted(shorten(ending.detail, most), depth) : [];
    case 'skipped':
      return [row(depth, words.job.skippedFor, whole(ending.after))];
    default:
      return [];
  }
}

type Naming = (texts: string[]) => string;

function waitText(wait: Wait, { words }: View, named: Naming): string {
  if (wait.for === 'after') return words.job.after(named(wait.jobs));
  if (wait.for === 'worker') return words.workers[wait.busy ? 'busy' : 'offline'](named([wait.label]));
  return wait.for === 'lock' ? words.job.inLine(named([wait.what]), wait.place) : words.job.wait[wait.for];
}

/** How a job stands, for a sentence. */
export function statusText(status: JobStatus, view: View, named: Naming = (texts) => view.list(texts)): string {
  if (status.is === 'ended') return endingText(status.ending, view);
  return status.is === 'queued' ? waitText(status.wait, view, named) : view.words.job.status[status.is];
}

/** How a job stands, for a table. */
export const statusCell = (status: JobStatus, view: View): string =>
  statusText(status, view, (texts) => texts.join(', '));

/** How many files there are of each status, deletions first. */
export function countsText(counts: Verdict['counts'], { words }: View): string {
  return (Object.keys(words.job.file) as FileStatus[])
    .flatMap((status) => (counts[status] ? [words.job.count(words.job.file[status], counts[status])] : []))
    .join(words.common.comma);
}
