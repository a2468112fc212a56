import { type Scope, type Sheet, shown } from '../core/plan/scope.ts';
import { each, type Part, row, type Row } from './table.ts';
import type { View } from './view.ts';

export const sheetName = ({ id, tab }: Sheet): string[] => (tab === undefined ? [id] : [id, `/ ${tab}`]);

/** A label and its values, or nothing when there are none. */
export const labelled = (depth: number, label: string, parts: Part[]): Row[] =>
  parts.length > 0 ? [row(depth, label, parts)] : [];

/**
 * What some scopes may touch, as far as Banto enforces it and as far as it is only declared. `reachable` says that a
 * job with network is about, which could get at a resource that it does not hold.
 */
export function scopeRows(
  scopes: Scope[],
  { w: { plan, workers } }: View,
  reachable = scopes.some((one) => one.network),
): Row[] {
  const all = (of: (scope: Scope) => string[]) => each([...new Set(scopes.flatMap(of))]);
  const sheets = new Map(scopes.flatMap((scope) => scope.sheets.map((sheet) => [sheetName(sheet).join(), sheet])));
  const resources = labelled(
    2,
    plan.resources,
    all((scope) => scope.resources),
  );
  const enforced = [
    ...labelled(
      2,
      workers.on,
      all(({ on }) => (on ? [on] : [])),
    ),
    ...labelled(
      2,
      plan.edits,
      all(({ edits }) => edits.map(shown)),
    ),
    ...labelled(
      2,
      plan.repo,
      all(({ repo }) => (repo ? [shown(repo)] : [])),
    ),
    ...(reachable ? [] : resources),
    ...labelled(
      2,
      plan.writes,
      all(({ writes }) => writes.map((target) => target.publishAs ?? shown(target))),
    ),
    ...labelled(
      2,
      plan.scans,
      all(({ scans }) => scans.map(shown)),
    ),
  ];
  const declared = [
    ...(scopes.some(({ network }) => network) ? [row(2, plan.network)] : []),
    ...(reachable ? resources : []),
    ...sheets.values().map((sheet) =>
      row(
        2,
        plan.sheets,
        sheetName(sheet).map((text) => ({ whole: text })),
      ),
    ),
  ];
  const under = (heading: string, rows: Row[]) => (rows.length > 0 ? [row(1, heading), ...rows] : []);
  return [...under(plan.declared, declared), ...under(plan.enforced, enforced)];
}
