import { statusCell } from '../../src/cards/status.ts';
import { row, type Row, whole } from '../../src/cards/table.ts';
import type { View } from '../../src/cards/view.ts';
import { statuses } from '../../src/core/job/status.ts';
import type { State } from '../../src/core/state.ts';

/** Every job that has not ended, each under its parent, with how it stands. */
export function treeRows(state: State, now: number, view: View): Row[] {
  const children = Map.groupBy(statuses(state, now), ([id]) =>
    state.jobs.get(id)?.ancestors.findLast((ancestor) => state.jobs.has(ancestor)),
  );
  const under = (parent: string | undefined, depth: number): Row[] =>
    (children.get(parent) ?? []).flatMap(([id, status]) => [
      row(Math.max(0, 2 * depth - 2), whole(`${depth > 0 ? '└ ' : ''}${id}:`), statusCell(status, view)),
      ...under(id, depth + 1),
    ]);
  return under(undefined, 0);
}
