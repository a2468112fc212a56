import { compose, say } from '../src/cards/compose.ts';
import { code, shorten } from '../src/cards/literal.ts';
import type { Message } from '../src/cards/message.ts';
import { quoted, row, type Row, whole } from '../src/cards/table.ts';
import type { View } from '../src/cards/view.ts';
import type { Schedule } from '../src/core/schedule/schedule.ts';
import type { State } from '../src/core/state.ts';
import type { Context } from '../src/host/ports/command.ts';
import { define } from './parts/define.ts';
import { wrong } from './parts/options.ts';

const suggest = (state: State) =>
  [...state.schedules.values()].filter(({ purpose }) => purpose === 'prompt').map(({ id }) => id);

async function cancelOne(context: Context, view: View, id: string): Promise<Message> {
  const { state, whence } = context;
  const { control } = view.words;
  const purpose = state.schedules.get(id)?.purpose;
  if (purpose && purpose !== 'prompt') return say(control.fromSettings(code(id)));
  const facts = await context.submit({ type: 'unschedule', schedule: id, ...whence });
  return facts.some((fact) => fact.type === 'schedule.ended' && fact.schedule === id)
    ? say(control.cancelled(code(id)))
    : wrong(view, control.noSchedule(code(id)), suggest(state));
}

function scheduleRows(schedule: Schedule, view: View): Row[] {
  const { report } = view.words;
  const { id, when, recurring, next, paused } = schedule;
  const due = paused ? report.schedulePaused : next !== undefined && report.next(view.time(next));
  return [
    row(0, whole(id)),
    ...(due ? [row(1, due)] : []),
    ...(recurring ? [row(1, report.repeats, whole(when))] : []),
    ...(schedule.purpose === 'prompt'
      ? quoted(shorten(schedule.prompt, 160), 1)
      : [row(1, report.purpose[schedule.purpose])]),
  ];
}

export const schedules = define('schedules', { cancel: { suggest } }, (context, view, { cancel }) => {
  if (cancel !== undefined) return cancelOne(context, view, cancel);
  const { report } = view.words;
  const { state } = context;
  const all = [...state.schedules.values()].sort((a, b) => (a.next ?? 0) - (b.next ?? 0));
  return compose(view, {
    lines: [all.length > 0 ? report.schedules(all.length, state.settings.timeZone) : report.noSchedules],
    sections: [all.flatMap((schedule) => scheduleRows(schedule, view))],
    file: 'schedules.txt',
  });
});
