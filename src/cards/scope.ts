import { type Scope, type Sheet, shown } from '../core/plan/scope.ts';
import { each, labelled, row, type Row, whole } from './table.ts';
import type { View } from './view.ts';

export const sheetName = ({ id, tab }: Sheet): string[] => (tab === undefined ? [id] : [id, `/ ${tab}`]);

/**
 * What some scopes may touch, as far as Banto enforces it and as far as it is only declared. `reachable` says that a
 * job with network is about, which could get at a resource that it does not hold.
 */
export function scopeRows(
  scopes: Scope[],
  { words: { plan, workers } }: View,
  reachable = scopes.some((one) => one.network),
): Row[] {
  const list = (label: string, of: (scope: Scope) => string[]) =>
    labelled(2, label, each([...new Set(scopes.flatMap(of))]));
  const sheets = new Map(scopes.flatMap((scope) => scope.sheets.map((sheet) => [sheetName(sheet).join(), sheet])));
  const resources = list(plan.resources, (scope) => scope.resources);
  const enforced = [
    ...list(workers.on, ({ on }) => (on ? [on] : [])),
    ...list(plan.edits, ({ edits }) => edits.map(shown)),
    ...list(plan.repo, ({ repo }) => (repo ? [shown(repo)] : [])),
    ...(reachable ? [] : resources),
    ...list(plan.writes, ({ writes }) => writes.map((target) => target.publishAs ?? shown(target))),
    ...list(plan.scans, ({ scans }) => scans.map(shown)),
  ];
  const declared = [
    ...(scopes.some(({ network }) => network) ? [row(2, plan.network)] : []),
    ...(reachable ? resources : []),
    ...sheets.values().map((sheet) => row(2, plan.sheets, sheetName(sheet).map(whole))),
  ];
  const under = (heading: string, rows: Row[]) => (rows.length > 0 ? [row(1, heading), ...rows] : []);
  return [...under(plan.declared, declared), ...under(plan.enforced, enforced)];
}
