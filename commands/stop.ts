import { say } from '../src/cards/compose.ts';
import { code } from '../src/cards/literal.ts';
import type { State } from '../src/core/state.ts';
import { define } from './parts/define.ts';
import { wrong } from './parts/options.ts';

const live = ({ jobs }: State) => [...jobs.keys()];

/** It says only "stopping": the runtime posts "stopped" itself, once that is true. */
export const stop = define('stop', { job: { suggest: live } }, async (context, view, { job }) => {
  const { state, whence } = context;
  const { control } = view.words;
  const facts = await context.submit({ type: 'stop', job, ...whence });
  if (job === undefined) return say(control.stoppingAll);
  const ordered = facts.find((fact) => fact.type === 'stop.ordered');
  if (ordered) return say(control.stopping(view.list(ordered.stop.jobs, 400)));
  if (facts.some((fact) => fact.type === 'schedule.ended' && fact.schedule === job))
    return say(control.cancelled(code(job)));
  const problem = state.pastJobs.has(job) || state.jobs.has(job) ? control.alreadyEnded : control.noJob;
  return wrong(
    view,
    problem(code(job)),
    live(state).filter((id) => id !== job),
  );
});
