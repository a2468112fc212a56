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
      view.words.job.head(code(job), statusText(status, view), parent === undefined ? undefined : code(parent)),
      code(task, 160),
    ),

  progress: ({ status, attempt, steps, doing, since }, view) =>
    say(
      view.words.job.progress(statusText(status, view), steps, attempt, view.time(since)),
      doing !== '' && (status.is === 'running' || status.is === 'stalled') && view.words.job.doing(code(doing, 160)),
    ),

  ask({ job, question }, view) {
    const lines = [view.words.job.ask(code(job), code(question, QUESTION)), view.words.job.howToAnswer];
    const isShown = question.length <= QUESTION && linesOf(question).length === 1 && !question.endsWith('…');
    return withQuote(view, lines, isShown ? '' : question, 'question.txt');
  },

  suspect: ({ job, reason }, view) => withQuote(view, [view.words.job.suspect(code(job))], reason),

  recheck: ({ job, reason }, view) => ({
    ...withQuote(view, [view.words.job.recheck(code(job)), view.words.job.recheckWhy], reason),
    legend: view.words.job.recheckLegend,
  }),

  resume({ job, resources, network }, view) {
    const { job: words, common } = view.words;
    const reach = [...(resources.length > 0 ? [view.list(resources)] : []), ...(network ? [words.theNetwork] : [])];
    const why = reach.length > 0 ? words.mayHaveActed(common.all(reach)) : words.interruptedOften;
    return { ...say(words.resume(code(job)), why), legend: words.resumeLegend };
  },

  doubt({ job, name, resources }, view) {
    const words = view.words.workers;
    return {
      ...say(words.doubt(view.list(resources), code(job)), words.doubtWhy(code(name))),
      legend: words.doubtLegend,
    };
  },

  'tree-limit': ({ root, limit, value }, { words }) => say(words.job.treeLimit[limit](code(root), value)),

  stopped({ jobs: all, turns, unconfirmed = [] }, view) {
    const words = view.words.job;
    const jobs = all.filter((job) => !unconfirmed.includes(job));
    return say(
      unconfirmed.length > 0 && view.words.workers.stopUnconfirmed(view.list(unconfirmed, 400)),
      jobs.length > 0 && words.stopped(jobs.length, view.list(jobs, 400)),
      all.length === 0 && (turns > 0 ? words.stoppedTalk : words.idle),
      turns > 0 && words.turnsCut(turns),
    );
  },

  'not-live': ({ job }, { words }) => say(words.job.notLive(code(job))),

  unheard: ({ job }, { words }) => say(words.job.unheard(code(job))),

  held: ({ resource, user, until }, view) =>
    say(view.words.job.held(code(resource), view.person(user), view.time(until))),
};
