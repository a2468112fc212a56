import type { Job } from '../job/job.ts';
import { clashes, hasLocks } from '../job/line.ts';
import type { State } from '../state.ts';
import { gist } from '../text.ts';
import type { Draft, Overlap, Row } from './plan.ts';
import { contains, type Scope, shown, type Survey, type Target, touches } from './scope.ts';

/** A card lists this many overlaps at most, conflicts first. Locks do not depend on the list. */
const OVERLAPS = 300;

export const rowOf = ({ id, prompt, scope, after }: Job): Row => ({ id, task: gist(prompt), scope, after, found: [] });

const distinct = <T>(items: T[], key: (item: T) => string): T[] => [
  ...new Map(items.map((item) => [key(item), item])).values(),
];

/** A plan's rows, with everything that was found and can be granted; or why a place was refused. */
export function rowsOf(drafts: Draft[], surveys: Survey[], live: Row[]): Row[] | string {
  const rows: Row[] = [];
  const named = new Set(
    live.flatMap(({ scope }) => scope.writes.filter(({ kind }) => kind === 'file').map(({ key }) => key)),
  );
  for (const [place, { id, prompt, resources, network, after }] of drafts.entries()) {
    const survey = surveys[place];
    if (!survey?.ok) return `${id}: ${survey?.reason ?? 'its places could not be surveyed.'}`;
    const { found, scans, repo } = survey;
    const targets = (declared: Target[], kind: 'write' | 'edit') =>
      distinct([...declared, ...found.flatMap((each) => (each.kind === kind ? [each.target] : []))], ({ key }) => key);
    const scope: Scope = {
      writes: targets(survey.writes, 'write').map((target) =>
        named.has(target.key) ? { ...target, publishAs: apart(target.path, id) } : target,
      ),
      edits: targets(survey.edits, 'edit'),
      scans,
      resources: [
        ...new Set([...resources, ...found.flatMap((each) => (each.kind === 'resource' ? [each.name] : []))]),
      ],
      sheets: distinct(
        found.flatMap((each) => (each.kind === 'sheet' ? [each.sheet] : [])),
        (sheet) => `${sheet.id}/${sheet.tab}`,
      ),
      network,
      repo,
    };
    for (const { kind, key } of scope.writes) if (kind === 'file') named.add(key);
    rows.push({ id, task: gist(prompt), scope, after, found });
  }
  return rows;
}

/** `out/report.md` becomes `out/report.<job>.md`. */
const apart = (path: string, job: string): string =>
  path.replace(/(?<=[^/])(\.[^./]*)?$/, (extension) => `.${job}${extension}`);

const ORDER: Overlap['kind'][] = ['edits', 'resource', 'sheet', 'same-file', 'scan', 'same-folder'];

/** Where a plan's jobs meet each other and the live ones. `lenders` are its ancestors, which wait for it. */
export function overlapsOf({ settings }: State, rows: Row[], live: Row[], lenders: string[]): Overlap[] {
  const found = new Map<string, { kind: Overlap['kind']; what: string; jobs: Set<string> }>();
  const meet = (kind: Overlap['kind'], what: string, a: string, b: string) => {
    const key = `${kind} ${kind === 'scan' ? a : ''} ${what}`;
    const overlap = found.get(key) ?? found.set(key, { kind, what, jobs: new Set() }).get(key);
    overlap?.jobs.add(a).add(b);
  };
  const all = [...live.filter(({ id }) => !lenders.includes(id)), ...rows].map((row) => ({
    ...row,
    outputs: [...row.scope.writes, ...row.scope.edits],
  }));

  for (const [place, b] of all.entries()) {
    if (place < all.length - rows.length) continue;
    for (const a of all.slice(0, place)) {
      if (hasLocks(a.scope))
        for (const { kind, what } of clashes(settings, a.scope, b.scope)) meet(kind, what, a.id, b.id);
      for (const mine of a.outputs) {
        for (const theirs of b.outputs) {
          if (!touches(mine, theirs) || (a.scope.edits.includes(mine) && b.scope.edits.includes(theirs))) continue;
          const sameFile = mine.kind === 'file' && theirs.kind === 'file';
          meet(sameFile ? 'same-file' : 'same-folder', shown(contains(mine, theirs) ? mine : theirs), a.id, b.id);
        }
      }
      for (const [looker, writer] of [
        [a, b],
        [b, a],
      ] as const) {
        for (const scan of looker.scope.scans)
          if (writer.outputs.some((output) => touches(scan, output))) meet('scan', shown(scan), looker.id, writer.id);
      }
    }
  }

  const placeOf = (job: string, path: string) =>
    all.find(({ id }) => id === job)?.scope.writes.find((target) => target.path === path)?.publishAs ?? path;
  return [...found.values()]
    .sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind))
    .slice(0, OVERLAPS)
    .map(({ kind, what, jobs }) =>
      kind === 'same-file'
        ? { kind, what, jobs: [...jobs], places: [...jobs].map((job) => placeOf(job, what)) }
        : { kind, what, jobs: [...jobs] },
    );
}
