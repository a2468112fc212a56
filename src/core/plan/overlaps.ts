import { Claimants } from '../job/locks.ts';
import type { State } from '../state.ts';
import type { Overlap, Row } from './plan.ts';
import { contains, shown, type Target } from './scope.ts';
import { Tree } from './tree.ts';

/** A card lists this many overlaps at most, conflicts first. Locks do not depend on the list. */
const OVERLAPS = 300;

const ORDER: Overlap['kind'][] = ['edits', 'resource', 'sheet', 'same-file', 'scan', 'same-repo', 'same-folder'];

/** A job of the plan, which `isNew`, or a live one. Two live jobs have met already. */
type Party = Row & { isNew: boolean };

/** A target that a job writes or edits. */
type Output = { job: Party; target: Target; edits: boolean };

const outputsOf = (job: Party): Output[] => [
  ...job.scope.writes.map((target) => ({ job, target, edits: false })),
  ...job.scope.edits.map((target) => ({ job, target, edits: true })),
];

const stepsTo = ({ key }: Target): string[] => key.split('/');

const idsOf = (jobs: Party[]): string[] => [...new Set(jobs.map(({ id }) => id))];

/** Where a plan's jobs meet each other and the live ones. `lenders` are its ancestors, which wait for it. */
export function overlapsOf({ settings }: State, rows: Row[], live: Row[], lenders: string[]): Overlap[] {
  const all: Party[] = [
    ...live.filter(({ id }) => !lenders.includes(id)).map((row) => ({ ...row, isNew: false })),
    ...rows.map((row) => ({ ...row, isNew: true })),
  ];
  const outputs = new Tree<Output>();
  const claimants = new Claimants<Party>(settings);
  const met = new Map<Overlap['kind'], Map<string, { what: string; jobs: Set<Party> }>>();
  const meet = (kind: Overlap['kind'], what: string, at: string, earlier: Party, later: Party) => {
    const places = met.get(kind) ?? met.set(kind, new Map()).get(kind);
    const meeting = places?.get(at) ?? places?.set(at, { what, jobs: new Set() }).get(at);
    meeting?.jobs.add(earlier).add(later);
  };

  for (const job of all) {
    const own = outputsOf(job);
    for (const { target, edits } of job.isNew ? own : []) {
      for (const other of outputs.touching(stepsTo(target))) {
        if (edits && other.edits) continue;
        const outer = contains(other.target, target) ? other.target : target;
        const sameFile = target.kind === 'file' && other.target.kind === 'file';
        meet(sameFile ? 'same-file' : 'same-folder', shown(outer), outer.key, other.job, job);
      }
    }
    // All who want one resource meet in one place, so meeting the last of them is enough.
    const clashes = claimants.add(job.scope, job, ({ rival, lock }) => rival.isNew && lock.kind === 'resource');
    for (const { rival, lock } of job.isNew ? clashes : []) meet(lock.kind, lock.what, lock.what, rival, job);
    for (const output of own) outputs.at(stepsTo(output.target)).items.push(output);
  }

  const meetings = [...met].flatMap(([kind, places]) =>
    [...places].map(([at, { what, jobs }]): Overlap => {
      if (kind !== 'same-file') return { kind, what, jobs: idsOf([...jobs]) };
      const published = [...jobs].map(({ scope }) => scope.writes.find(({ key }) => key === at)?.publishAs ?? what);
      return { kind, what, jobs: idsOf([...jobs]), places: published };
    }),
  );
  return [...meetings, ...scansOf(all, outputs), ...reposOf(all)]
    .sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind))
    .slice(0, OVERLAPS);
}

/** One overlap for each place that some jobs look through and others write in. */
function* scansOf(all: Party[], outputs: Tree<Output>): Generator<Overlap> {
  const scans = all.flatMap((job) => job.scope.scans.map((target) => ({ job, target })));
  const meetingAny = (others: Party[]) => (job: Party) =>
    others.some((other) => other !== job && (other.isNew || job.isNew));
  for (const [first, ...rest] of Map.groupBy(scans, ({ target }) => target.key).values()) {
    if (!first) continue;
    const scanners = [first, ...rest].map(({ job }) => job);
    const writers = outputs.touching(stepsTo(first.target)).map(({ job }) => job);
    const [scanner, ...alsoScanning] = idsOf(scanners.filter(meetingAny(writers)));
    if (scanner === undefined) continue;
    const jobs = [scanner, ...idsOf(writers.filter(meetingAny(scanners)))];
    yield { kind: 'scan', what: shown(first.target), jobs, ...(alsoScanning.length > 0 && { alsoScanning }) };
  }
}

function* reposOf(all: Party[]): Generator<Overlap> {
  for (const jobs of Map.groupBy(all, ({ scope }) => scope.repo?.key).values()) {
    const repo = jobs[0]?.scope.repo;
    if (repo && jobs.length > 1 && jobs.some(({ isNew }) => isNew))
      yield { kind: 'same-repo', what: shown(repo), jobs: idsOf(jobs) };
  }
}
