import { say, withQuote } from '../compose.ts';
import { code, linesOf } from '../literal.ts';
import { statusText } from '../status.ts';
import type { Renderers } from './renderers.ts';

/** A question up to this long is all in the push notification. */
const QUESTION = 140;

type Kinds =
  | 'job'
  | 'progress'
  | 'ask'
  | 'suspect'
  | 'recheck'
  | 'resume'
  | 'doubt'
  | 'tree-limit'
  | 'stopped'
  | 'not-live'
  | 'unheard'
  | 'held';

export const jobNotices: Renderers<Kinds> = {
  job: ({ job, parent, task, status }, view) =>
    say(
      view.w.job.head(code(job), statusText(status, view), parent === undefined ? undefined : code(parent)),
      code(task, 160),
    ),

  progress: ({ status, attempt, steps, doing, since }, view) =>
    say(
      view.w.job.progress(statusText(status, view), steps, attempt, view.time(since)),
      doing !== '' && (status.is === 'running' || status.is === 'stalled') && view.w.job.doing(code(doing, 160)),
    ),

  ask({ job, question }, view) {
    const lines = [view.w.job.ask(code(job), code(question, QUESTION)), view.w.job.howToAnswer];
    const isShown = question.length <= QUESTION && linesOf(question).length === 1 && !question.endsWith('…');
    return withQuote(view, lines, isShown ? '' : question, 'question.txt');
  },

  suspect: ({ job, reason }, view) => withQuote(view, [view.w.job.suspect(code(job))], reason),

  recheck: ({ job, reason }, view) => ({
    ...withQuote(view, [view.w.job.recheck(code(job)), view.w.job.recheckWhy], reason),
    legend: view.w.job.recheckLegend,
  }),

  resume({ job, resources, network }, view) {
    const { job: words, common } = view.w;
    const reach = [...(resources.length > 0 ? [view.list(resources)] : []), ...(network ? [words.theNetwork] : [])];
    const why = reach.length > 0 ? words.mayHaveActed(common.all(reach)) : words.interruptedOften;
    return { ...say(words.resume(code(job)), why), legend: words.resumeLegend };
  },

  doubt({ job, name, resources }, view) {
    const words = view.w.workers;
    return {
      ...say(words.doubt(view.list(resources), code(job)), words.doubtWhy(code(name))),
      legend: words.doubtLegend,
    };
  },

  'tree-limit': ({ root, limit, value }, { w }) => say(w.job.treeLimit[limit](code(root), value)),

  stopped({ jobs: all, turns, unconfirmed = [] }, view) {
    const words = view.w.job;
    const jobs = all.filter((job) => !unconfirmed.includes(job));
    return say(
      unconfirmed.length > 0 && view.w.workers.stopUnconfirmed(view.list(unconfirmed, 400)),
      jobs.length > 0 && words.stopped(jobs.length, view.list(jobs, 400)),
      all.length === 0 && (turns > 0 ? words.stoppedTalk : words.idle),
      turns > 0 && words.turnsCut(turns),
    );
  },

  'not-live': ({ job }, { w }) => say(w.job.notLive(code(job))),

  unheard: ({ job }, { w }) => say(w.job.unheard(code(job))),

  held: ({ resource, user, until }, view) => say(view.w.job.held(code(resource), view.person(user), view.time(until))),
};
