import { clashes } from '../job/line.ts';
import type { State } from '../state.ts';
import type { Overlap, Row } from './plan.ts';
import { contains, shown, type Target } from './scope.ts';

/** A card lists this many overlaps at most, conflicts first. Locks do not depend on the list. */
const OVERLAPS = 300;

const ORDER: Overlap['kind'][] = ['edits', 'resource', 'sheet', 'same-file', 'scan', 'same-folder'];

/** A target that a job writes or edits. `place` is the job's among all the rows. */
type Output = { row: Row; place: number; target: Target; edits: boolean };

const foldersAbove = ({ key }: Target): string[] => [...key.matchAll(/\//g)].map(({ index }) => key.slice(0, index));

/** Finds the outputs that touch a target without going through them all. */
function finderOf(outputs: Output[]): (target: Target) => Output[] {
  const at = Map.groupBy(outputs, ({ target }) => target.key);
  const below = new Map<string, Output[]>();
  for (const output of outputs)
    for (const key of foldersAbove(output.target)) (below.get(key) ?? below.set(key, []).get(key))?.push(output);
  return (target) =>
    [...foldersAbove(target), target.key].flatMap((key) => at.get(key) ?? []).concat(below.get(target.key) ?? []);
}

/** Where a plan's jobs meet each other and the live ones. `lenders` are its ancestors, which wait for it. */
export function overlapsOf({ settings }: State, rows: Row[], live: Row[], lenders: string[]): Overlap[] {
  const all = [...live.filter(({ id }) => !lenders.includes(id)), ...rows];
  const firstNew = all.length - rows.length;
  const outputs = all.map((row, place) => [
    ...row.scope.writes.map((target) => ({ row, place, target, edits: false })),
    ...row.scope.edits.map((target) => ({ row, place, target, edits: true })),
  ]);
  const touching = finderOf(outputs.flat());
  const found = new Map<string, { kind: Overlap['kind']; what: string; at: string; jobs: Set<Row> }>();
  const meet = (kind: Overlap['kind'], what: string, at: string, jobs: Row[]) => {
    const key = `${kind} ${at}`;
    const overlap = found.get(key) ?? found.set(key, { kind, what, at, jobs: new Set() }).get(key);
    for (const job of jobs) overlap?.jobs.add(job);
  };

  for (const [place, row] of all.entries()) {
    for (const scan of row.scope.scans) {
      const writers = touching(scan).filter((each) => each.row !== row && Math.max(place, each.place) >= firstNew);
      if (writers.length > 0)
        meet('scan', shown(scan), `${place} ${scan.key}`, [row, ...writers.map((each) => each.row)]);
    }
    if (place < firstNew) continue;

    const { resources, sheets } = row.scope;
    const rivals = new Set(resources.length + sheets.length > 0 ? all.slice(0, place) : []);
    for (const own of outputs[place] ?? []) {
      for (const other of touching(own.target).filter((each) => each.place < place)) {
        const outer = contains(other.target, own.target) ? other.target : own.target;
        const sameFile = own.target.kind === 'file' && other.target.kind === 'file';
        if (own.edits && other.edits) rivals.add(other.row);
        else meet(sameFile ? 'same-file' : 'same-folder', shown(outer), outer.key, [other.row, row]);
      }
    }
    for (const rival of rivals)
      for (const { kind, what } of clashes(settings, rival.scope, row.scope)) meet(kind, what, what, [rival, row]);
  }

  return [...found.values()]
    .sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind))
    .slice(0, OVERLAPS)
    .map(({ kind, what, at, jobs: met }) => {
      const jobs = [...met].map(({ id }) => id);
      if (kind !== 'same-file') return { kind, what, jobs };
      const places = [...met].map(({ scope }) => scope.writes.find(({ key }) => key === at)?.publishAs ?? what);
      return { kind, what, jobs, places };
    });
}
