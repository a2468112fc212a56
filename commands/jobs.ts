import { compose, say } from '../src/cards/compose.ts';
import { code } from '../src/cards/literal.ts';
import type { Message } from '../src/cards/message.ts';
import { scopeRows } from '../src/cards/scope.ts';
import { endingRows, endingText, statusText } from '../src/cards/status.ts';
import { each, labelled, quoted, row, section, whole } from '../src/cards/table.ts';
import { usd, type View } from '../src/cards/view.ts';
import type { JobStatus } from '../src/core/job/job.ts';
import { statuses } from '../src/core/job/status.ts';
import type { State } from '../src/core/state.ts';
import type { Context } from '../src/host/ports/command.ts';
import { define } from './parts/define.ts';
import { endedJobs, wrong } from './parts/options.ts';
import { treeRows } from './parts/tree.ts';

const known = (state: State) => [...state.jobs.keys(), ...endedJobs(state).map(({ id }) => id)];

function detail({ state, now }: Context, view: View, id: string): Message {
  const { report, plan, control } = view.words;
  const past = state.jobs.has(id) ? undefined : state.pastJobs.get(id);
  const job = past ?? state.jobs.get(id);
  const status: JobStatus | undefined = past ? { is: 'ended', ending: past.ending } : statuses(state, now).get(id);
  if (!job || !status) return wrong(view, control.noJob(code(id)), known(state));
  const { ancestors, soul, attempt, spent, run, prompt, scope, after } = job;
  const parent = ancestors.at(-1);
  return compose(view, {
    lines: [
      view.words.job.head(code(id), statusText(status, view), parent && code(parent)),
      report.jobFacts(code(soul), attempt, view.duration(spent.ms + (run ? now - run.startedAt : 0))),
      report.knownCost(spent.usd > 0 ? usd(spent.usd) : undefined),
      past && report.endedAt(view.time(past.endedAt)),
    ],
    sections: [
      past ? endingRows(past.ending, view) : [],
      section(report.task, quoted(prompt)),
      section(report.scope, [...labelled(1, plan.after, each(after)), ...scopeRows([scope], view)]),
      section(
        report.published,
        (past?.files ?? []).map((path) => row(0, whole(path))),
      ),
    ],
    file: 'job.txt',
  });
}

export const jobs = define('jobs', { job: { suggest: known } }, (context, view, { job }) => {
  if (job !== undefined) return detail(context, view, job);
  const { state, now } = context;
  const { report, plan } = view.words;
  const ended = endedJobs(state);
  if (state.jobs.size + ended.length === 0) return say(report.noJobs);
  const recent = ended.flatMap(({ id, ending, endedAt }) => [
    row(0, whole(`${id}:`), endingText(ending, view)),
    row(2, view.time(endedAt)),
  ]);
  return compose(view, {
    lines: [report.jobs(state.jobs.size, ended.length)],
    sections: [section(plan.live, treeRows(state, now, view)), section(report.recent, recent)],
    file: 'jobs.txt',
  });
});
