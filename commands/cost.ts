import { compose, say } from '../src/cards/compose.ts';
import { spentText, todayText } from '../src/cards/spending.ts';
import { row, type Row, section, whole } from '../src/cards/table.ts';
import { usd } from '../src/cards/view.ts';
import { today } from '../src/core/model/budget.ts';
import { DAY } from '../src/core/time.ts';
import { define } from './parts/define.ts';

const DAYS = 30;

/** Each name's total over the days, the dearest first. */
function totals(days: ReadonlyMap<string, number>[]): Row[] {
  const sums = new Map<string, number>();
  for (const day of days) for (const [name, amount] of day) sums.set(name, (sums.get(name) ?? 0) + amount);
  return [...sums].sort(([, a], [, b]) => b - a).map(([name, amount]) => row(0, usd(amount), whole(name)));
}

export const cost = define('cost', {}, ({ state, now }, view) => {
  const { report } = view.words;
  const first = Date.parse(today(state, now)) - (DAYS - 1) * DAY;
  const days = [...state.spending].filter(([day]) => Date.parse(day) >= first).sort(([a], [b]) => b.localeCompare(a));
  if (state.spending.size === 0) return say(report.noCost);
  const all = days.map(([, spending]) => spending);
  const sum = (key: 'usd' | 'unknownRuns') => all.reduce((total, spending) => total + spending[key], 0);
  return compose(view, {
    lines: [
      todayText(state, now, view),
      report.costTotal(DAYS, spentText({ usd: sum('usd'), unknownRuns: sum('unknownRuns') }, view)),
      sum('unknownRuns') > 0 && report.unknownLeftOut,
    ],
    sections: [
      section(
        report.byDay,
        days.map(([day, spending]) => row(0, day, spentText(spending, view))),
      ),
      section(report.byAgent(DAYS), totals(all.map(({ byAgent }) => byAgent))),
      section(report.byJob(DAYS), totals(all.map(({ byJob }) => byJob))),
    ],
    file: 'cost.txt',
  });
});
