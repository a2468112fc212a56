import { inert, shorten } from '../../cards/literal.ts';
import { statusCell } from '../../cards/status.ts';
import type { View } from '../../cards/view.ts';
import { pastJob } from '../../core/job/find.ts';
import { isCalledOff, type Job, type JobStatus } from '../../core/job/job.ts';
import { statuses } from '../../core/job/status.ts';
import { undoable } from '../../core/job/undo.ts';
import { threadOf } from '../../core/post/room.ts';
import type { State } from '../../core/state.ts';
import { gist } from '../../core/text.ts';
import type { Board, JobView, Tone } from '../wire.ts';

const ENDED = 20;

/** The colour of a status. Its words always go with it. */
export function toneOf(status: JobStatus): Tone {
  if (status.is === 'ended') {
    const { as } = status.ending;
    return as === 'verified' ? 'good' : as === 'skipped' || isCalledOff(status.ending) ? 'idle' : 'bad';
  }
  if (['proposed', 'asking', 'paused', 'stalled'].includes(status.is)) return 'waiting';
  return status.is === 'queued' ? 'idle' : 'busy';
}

type Entry = { job: Job; status: JobStatus; actions: JobView['actions'] };

function treeOf(entries: Entry[], state: State, view: View): JobView[] {
  const ids = new Set(entries.map(({ job }) => job.id));
  const children = Map.groupBy(entries, ({ job }) => job.ancestors.findLast((ancestor) => ids.has(ancestor)));
  const under = (parent?: string): JobView[] =>
    (children.get(parent) ?? []).map(({ job: { id, prompt, posts }, status, actions }) => {
      const progress = state.posts.get(posts.progress ?? '')?.notice;
      return {
        id,
        task: inert(shorten(gist(prompt))),
        status: statusCell(status, view),
        tone: toneOf(status),
        doing: status.is === 'running' && progress?.kind === 'progress' ? inert(shorten(progress.doing)) : undefined,
        room: posts.head && threadOf(posts.head),
        actions,
        children: under(id),
      };
    });
  return under();
}

/** The live jobs and the latest that have ended, each under its parent. */
export function jobTrees(state: State, now: number, view: View): Board['jobs'] {
  const live = [...statuses(state, now)].flatMap(([id, status]): Entry[] => {
    const job = state.jobs.get(id);
    return job ? [{ job, status, actions: status.is === 'stopping' ? [] : ['stop'] }] : [];
  });
  const canUndo = undoable(state);
  const ended = [...state.pastJobs.values()]
    .filter(({ id }) => !state.jobs.has(id))
    .sort((a, b) => b.endedAt - a.endedAt)
    .slice(0, ENDED)
    .map((job): Entry => ({
      job,
      status: { is: 'ended', ending: job.ending },
      actions: [
        ...(pastJob(state, job.id) ? ['retry' as const] : []),
        ...(canUndo.has(job.id) ? ['undo' as const] : []),
      ],
    }));
  return { live: treeOf(live, state, view), ended: treeOf(ended, state, view) };
}
