import type { State } from '../state.ts';
import { isInDoubt } from '../worker/place.ts';
import type { Hold, Job, Wait } from './job.ts';
import { Claimants, type Clash } from './locks.ts';

/** A queued job, with what it waits for, limits apart, and the jobs that it waits behind. */
export type Place = { job: Job; wait?: Wait; behind: string[] };

/** A job that is under way goes on first, then children, whose parents are waiting, and then new work. */
const rank = (job: Job): number => (job.holding ? 0 : job.ancestors.length > 0 ? 1 : 2);

/** The queued jobs in order, and the people whose turn with a resource has come. */
type Line = { jobs: readonly Place[]; holds: readonly Hold[] };

const lines = new WeakMap<State, Line>();

/** The line. Several rules and views ask for it, so it is worked out once for each state. */
export function lineUp(state: State): Line {
  const line = lines.get(state) ?? lineOf(state);
  lines.set(state, line);
  return line;
}

/**
 * A job takes all its locks at once or none, first come first served. A child is lent its ancestors' locks,
 * and does not queue behind jobs that are blocked, since those may be waiting for its parent.
 */
function lineOf(state: State): Line {
  const all = [...state.jobs.values()];
  const queued = all.filter(({ phase }) => phase === 'queued').sort((a, b) => rank(a) - rank(b) || a.order - b.order);
  const holders = all.filter(({ holding }) => holding);
  const busy = all.filter(({ run }) => run);
  const places: Place[] = [];
  const claimants = new Claimants<Place>(state.settings);
  for (const job of holders) claimants.add(job.scope, { job, behind: [] });

  for (const job of queued) {
    const place: Place = { job, behind: job.after };
    if (job.after.length > 0) place.wait = { for: 'after', jobs: job.after };
    else if (!job.holding) Object.assign(place, lockedOut(state, job, claimants.add(job.scope, place)));
    places.push(place);
  }

  // A job that is to run alone lets the running ones finish, and nothing else starts until it has had its run.
  const solitary = busy.find(({ alone }) => alone) ?? places.find(({ job, wait }) => job.alone && !wait)?.job;
  for (const place of solitary ? places : []) {
    if (place.job !== solitary || busy.length > 0) place.wait ??= { for: 'solitude' };
  }

  const uses = (job: Job, hold: Hold) => job.scope.resources.includes(hold.resource);
  const holds = [...state.holds.values()].filter(
    (hold) =>
      hold.until === undefined &&
      !isInDoubt(state, hold.resource) &&
      !holders.some((job) => uses(job, hold)) &&
      !queued.some((job) => job.after.length === 0 && uses(job, hold) && job.order < hold.order),
  );
  return { jobs: places, holds };
}

function lockedOut(state: State, job: Job, clashes: Clash<Place>[]): Omit<Place, 'job'> {
  const isChild = job.ancestors.length > 0;
  const rivals = clashes.filter(
    ({ rival }, at) =>
      rival !== clashes[at - 1]?.rival && !(isChild && (rival.wait || job.ancestors.includes(rival.job.id))),
  );
  const ahead = rivals.filter(({ rival }) => !rival.job.holding);
  const holder = rivals.find(({ rival }) => rival.job.holding);
  const people = job.scope.resources.flatMap((name) => {
    const hold = state.holds.get(name);
    return hold && (hold.until !== undefined || (!isChild && hold.order < job.order)) ? [hold] : [];
  });
  const what = holder?.lock.what ?? people[0]?.resource ?? ahead[0]?.lock.what;
  const place = 1 + ahead.length + people.filter(({ until }) => until === undefined).length;
  return {
    wait: what === undefined ? undefined : { for: 'lock', what, place },
    behind: rivals.map(({ rival }) => rival.job.id),
  };
}

/** A child that waits, through other jobs, for itself. That takes a scope wider than its parent's, or an `after`. */
export function deadlocked(state: State): Job | undefined {
  if (!state.jobs.values().some(({ phase, ancestors }) => phase === 'queued' && ancestors.length > 0)) return undefined;
  const places = lineUp(state).jobs;
  const waitsFor = new Map(places.map(({ job, behind }) => [job.id, [...behind]]));
  for (const { id, ancestors } of state.jobs.values()) {
    const parent = ancestors.at(-1);
    if (parent !== undefined) waitsFor.set(parent, [...(waitsFor.get(parent) ?? []), id]);
  }
  return places.findLast(({ job, behind }) => {
    if (job.ancestors.length === 0) return false;
    const reached = new Set(behind);
    for (const id of reached) for (const next of waitsFor.get(id) ?? []) reached.add(next);
    return reached.has(job.id);
  })?.job;
}
