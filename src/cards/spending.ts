import { today } from '../core/model/budget.ts';
import { NOTHING_SPENT } from '../core/model/facts.ts';
import type { Spending } from '../core/model/ledger.ts';
import type { State } from '../core/state.ts';
import { usd, type View } from './view.ts';

/** What was spent. A cost that is not known is said to be so, and never shown as zero. */
export function spentText({ usd: known, unknownRuns }: Pick<Spending, 'usd' | 'unknownRuns'>, { words }: View): string {
  return unknownRuns > 0 ? words.report.withUnknown(known > 0 ? usd(known) : undefined, unknownRuns) : usd(known);
}

/** Today's spend, with the cap in force. */
export function todayText(state: State, now: number, view: View): string {
  const spending = state.spending.get(today(state, now)) ?? NOTHING_SPENT;
  const cap = state.settings.limits.usdPerDay;
  return view.words.report.today(spentText(spending, view), cap === undefined ? undefined : usd(cap + spending.extra));
}
