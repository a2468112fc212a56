import type { Job } from '../job/job.ts';
import type { Settings } from '../settings.ts';
import type { State } from '../state.ts';
import { gist } from '../text.ts';
import { placed } from '../worker/place.ts';
import { overlapsOf } from './overlaps.ts';
import type { Ask, Draft, Inventory, Row } from './plan.ts';
import type { Scope, Survey, Target } from './scope.ts';

export const rowOf = ({ id, prompt, scope, after }: Job): Row => ({ id, task: gist(prompt), scope, after, found: [] });

const distinct = <T>(items: T[], key: (item: T) => string): T[] => [
  ...new Map(items.map((item) => [key(item), item])).values(),
];

/** A plan's rows, with everything that was found and can be granted; or why a place was refused. A file keeps the place at which a `card` showed it. */
export function rowsOf(
  settings: Settings,
  drafts: Draft[],
  surveys: Survey[],
  live: Row[],
  card: Row[] = [],
): Row[] | string {
  const rows: Row[] = [];
  // Whoever edits a file has its name, wherever in the plan that job comes.
  const named = new Set(
    [
      ...live.flatMap(({ scope }) => [...scope.writes, ...scope.edits]),
      ...surveys.flatMap((each) => (each.ok ? each.edits : [])),
    ]
      .filter(({ kind }) => kind === 'file')
      .map(({ key }) => key),
  );
  for (const [index, { id, prompt, resources, network, after, on }] of drafts.entries()) {
    const survey = surveys[index];
    if (!survey?.ok) return `${id}: ${survey?.reason ?? 'its places could not be surveyed.'}`;
    const { found, scans, repo } = survey;
    const targets = (declared: Target[], kind: 'write' | 'edit') =>
      distinct([...declared, ...found.flatMap((each) => (each.kind === kind ? [each.target] : []))], ({ key }) => key);
    const edits = targets(survey.edits, 'edit');
    const isTaken = ({ key }: Target) =>
      (named.has(key) || card[index]?.scope.writes.some((each) => each.key === key && each.publishAs)) &&
      !edits.some((each) => each.key === key);
    const scope: Scope = {
      writes: targets(survey.writes, 'write').map((target) =>
        isTaken(target) ? { ...target, publishAs: apart(target.path, id) } : target,
      ),
      edits,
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
    const located = placed(settings, scope, on);
    if (typeof located === 'string') return `${id}: ${located}`;
    rows.push({ id, task: gist(prompt), scope: located, after, found });
  }
  return rows;
}

/** `out/report.md` becomes `out/report.<job>.md`. */
const apart = (path: string, job: string): string =>
  path.replace(/(?<=[^/])(\.[^./]*)?$/, (extension) => `.${job}${extension}`);

/** What a plan's card shows. */
export function inventoryOf(state: State, rows: Row[], live: Row[], asks: Ask[], parent?: Job): Inventory {
  const { shared, sandboxed } = state.settings;
  const overlaps = overlapsOf(state, rows, live, parent ? [...parent.ancestors, parent.id] : []);
  return { rows, live, shared, overlaps, asks, sandboxed };
}
