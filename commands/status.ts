import { compose } from '../src/cards/compose.ts';
import { waitingRows } from '../src/cards/notices/runtime.ts';
import { todayText } from '../src/cards/spending.ts';
import { row, section, whole } from '../src/cards/table.ts';
import { workerRows } from '../src/cards/workers.ts';
import { waitingFor } from '../src/core/post/waiting.ts';
import { define } from './parts/define.ts';
import { treeRows } from './parts/tree.ts';

export const status = define('status', {}, ({ state, now }, view) => {
  const { report, runtime, plan } = view.words;
  const jobs = [...state.jobs.values()];
  const waiting = waitingFor(state);
  const outages = [...state.outages]
    .filter(([, { until = Infinity }]) => until > now)
    .map(([backend, { cause, until }]) =>
      row(
        0,
        whole(`${backend}:`),
        report.outage[cause],
        until === undefined ? '' : whole(report.until(view.time(until))),
      ),
    );
  const holds = [...state.holds.values()].map(({ resource, ms, until }) =>
    row(
      0,
      whole(`${resource}:`),
      whole(until === undefined ? report.holdInLine(view.duration(ms)) : report.until(view.time(until))),
    ),
  );
  const answering = [...state.conversations.values()].flatMap(({ agent, turn }) =>
    turn?.run || turn?.reply ? [row(0, whole(agent), turn.run && `(${view.duration(now - turn.run.startedAt)})`)] : [],
  );
  return compose(view, {
    lines: [
      report.status(jobs.filter(({ run }) => run).length, jobs.length, waiting.length),
      state.link !== 'live' && report.linkDown,
      todayText(state, now, view),
      state.settings.sandboxed ? report.sandboxed : plan.noSandbox,
    ],
    sections: [
      section(runtime.waiting, waitingRows(waiting, view)),
      section(report.outages, outages),
      section(plan.jobs, treeRows(state, now, view)),
      section(view.words.workers.heading, workerRows(state, view)),
      section(report.holds, holds),
      section(report.answering, answering),
    ],
    file: 'status.txt',
  });
});
