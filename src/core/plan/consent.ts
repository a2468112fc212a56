import type { Cause } from '../conversation/conversation.ts';
import type { Job } from '../job/job.ts';
import type { State } from '../state.ts';
import { ownFolder } from './draft.ts';
import type { Ask, Grant, Row } from './plan.ts';
import { contains, type Scope, type Target } from './scope.ts';

/** The paths that a plan's scripts would write outside the workspace. */
export const outsideOf = (rows: Row[]): string[] =>
  rows.flatMap(({ found }) => found.flatMap((each) => (each.kind === 'outside' ? [each.path] : [])));

/** Whether a scope reaches nothing beyond the `approved` one. Places that are `free` need nobody's approval. */
export function staysWithin(scope: Scope, approved: Scope, free: (target: Target) => boolean = () => false): boolean {
  const { writes, edits, scans } = approved;
  const inside = (target: Target, ...places: Target[][]) =>
    places.some((each) => each.some((outer) => contains(outer, target)));
  return (
    scope.writes.every((target) => free(target) || inside(target, writes, edits)) &&
    scope.edits.every((target) => inside(target, edits)) &&
    scope.scans.every((target) => free(target) || inside(target, scans, writes, edits)) &&
    scope.resources.every((name) => approved.resources.includes(name)) &&
    scope.sheets.every(({ id, tab }) =>
      approved.sheets.some((sheet) => sheet.id === id && (sheet.tab ?? tab) === tab),
    ) &&
    (!scope.on || approved.on === scope.on) &&
    (!scope.network || approved.network) &&
    (!scope.repo || approved.repo?.key === scope.repo.key)
  );
}

/** Anyone may add files to a shared folder and to the folder named for their job. */
function isFree({ settings }: State, job: string): (target: Target) => boolean {
  const folders = [...settings.shared, ownFolder(job)].map((folder) => ({ key: folder.replace(/\/$/, '') }));
  return ({ path }) => folders.some((folder) => contains(folder, { key: path }));
}

/** Why a plan has to ask, or by whose earlier yes it need not. A silent start is no approval. */
export function consentFor(
  state: State,
  { rows, live, cause, parent }: { rows: Row[]; live: Row[]; cause: Cause; parent?: Job },
  now: number,
): { asks: Ask[]; approved: boolean; grant?: Grant } {
  const covered = (scopes: Scope[]) =>
    rows.every(({ id, scope }) => scopes.some((one) => staysWithin(scope, one, isFree(state, id))));
  const outside = outsideOf(rows);
  const wider = parent !== undefined && !covered([parent.scope]);
  if (parent?.approved && !wider && outside.length === 0) return { asks: [], approved: true };

  const any = (has: (scope: Scope) => unknown) => rows.some(({ scope }) => has(scope));
  const lenders = parent ? [...parent.ancestors, parent.id] : [];
  const reasons: Record<Ask, boolean> = {
    relayed: cause.relayed === true,
    wider,
    edits: any(({ edits }) => edits.length),
    repo: any(({ repo }) => repo),
    network: any(({ network }) => network),
    resource: any(({ resources }) => resources.length),
    outside: outside.length > 0 || any(({ sheets }) => sheets.length),
    found: rows.some(({ id, found }) => found.some((each) => each.kind === 'write' && !isFree(state, id)(each.target))),
    several: rows.length > 1,
    'beside-live': live.some(({ id }) => !lenders.includes(id)),
  };
  const asks = (Object.keys(reasons) as Ask[]).filter((ask) => reasons[ask]);
  if (asks.length === 0 || cause.relayed) return { asks, approved: false };

  const grant = state.grants
    .values()
    .find(
      (each) =>
        now < each.until &&
        rows.length <= each.jobs &&
        covered(each.scopes) &&
        outside.every((path) => each.outside.includes(path)),
    );
  return grant ? { asks: [], approved: true, grant } : { asks, approved: false };
}
