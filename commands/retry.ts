import { say } from '../src/cards/compose.ts';
import { code } from '../src/cards/literal.ts';
import { pastJob } from '../src/core/job/find.ts';
import type { State } from '../src/core/state.ts';
import { define } from './parts/define.ts';
import { endedJobs, wrong } from './parts/options.ts';

const repeatable = (state: State) => endedJobs(state).filter(({ id }) => pastJob(state, id));

const suggest = (state: State) =>
  [...state.schedules.values().filter(({ paused }) => paused), ...repeatable(state)].map(({ id }) => id);

export const retry = define('retry', { job: { suggest } }, async (context, view, values) => {
  const { state, whence } = context;
  const { control } = view.words;
  // A skipped job would run without the work that it needed, so the default is the job that let it down.
  const job =
    values.job ?? repeatable(state).find(({ ending }) => !['verified', 'skipped', 'undone'].includes(ending.as))?.id;
  if (job === undefined) return wrong(view, control.nothingToRetry, suggest(state));

  const facts = await context.submit({ type: 'retry', job, ...whence });
  const shown = code(job);
  if (facts.some((fact) => fact.type === 'schedule.judged' && fact.schedule === job))
    return say(control.resumed(shown));
  if (facts.some((fact) => fact.type === 'plan.proposed' && fact.planned.some(({ id }) => id === job)))
    return say(control.retrying(shown));
  if (state.jobs.has(job) || pastJob(state, job)) return say(control.stillLive(shown));
  if (state.pastJobs.has(job)) return say(control.neverApproved(shown));
  return wrong(view, (state.schedules.has(job) ? control.notPaused : control.noJob)(shown), suggest(state));
});
