import type { State } from '../state.ts';
import { isInDoubt } from '../worker/place.ts';
import type { Hold, Job, Wait } from './job.ts';
import { Claimants, clashes } from './locks.ts';

/** A queued job, with what it waits for, limits apart, and the jobs that it waits behind. */
export type Place = { job: Job; wait?: Wait; behind: string[] };

/** A job that is under way goes on first, then children, whose parents are waiting, and then new work. */
const rank = (job: Job): number => (job.holding ? 0 : job.ancestors.length > 0 ? 1 : 2);

/**
 * The line of queued jobs, and the people whose turn with a resource has come.
 *
 * A job takes all its locks at once or none, first come first served. A child is lent its ancestors' locks,
 * and does not queue behind jobs that are blocked, since those may be waiting for its parent.
 */
export function lineUp(state: State): { jobs: Place[]; holds: Hold[] } {
  const all = [...state.jobs.values()];
  const queued = all.filter(({ phase }) => phase === 'queued').sort((a, b) => rank(a) - rank(b) || a.order - b.order);
  const holders = all.filter(({ holding }) => holding);
  const busy = all.filter(({ run }) => run);
  const places: Place[] = [];
  const inLine: Job[] = [];
  const claimants = new Claimants<Place>(state.settings);
  for (const job of holders) claimants.add(job.scope, { job, behind: [] });

  for (const job of queued) {
    const place: Place =
      job.after.length > 0
        ? { job, wait: { for: 'after', jobs: job.after }, behind: job.after }
        : lockedOut(state, job, claimants);
    places.push(place);
    if (place.wait?.for === 'after' || job.holding) continue;
    inLine.push(job);
    claimants.add(job.scope, place);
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
      !inLine.some((job) => uses(job, hold) && job.order < hold.order),
  );
  return { jobs: places, holds };
}

function lockedOut(state: State, job: Job, claimants: Claimants<Place>): Place {
  if (job.holding) return { job, behind: [] };
  const isChild = job.ancestors.length > 0;
  const rivals = claimants
    .rivalsOf(job.scope)
    .filter((rival) => !isChild || !(rival.wait || job.ancestors.includes(rival.job.id)))
    .map((rival) => rival.job);
  const ahead = rivals.filter(({ holding }) => !holding);
  const lockOf = (rival?: Job) => rival && clashes(state.settings, job.scope, rival.scope)[0]?.what;
  const people = job.scope.resources.flatMap((name) => {
    const hold = state.holds.get(name);
    return hold && (hold.until !== undefined || (!isChild && hold.order < job.order)) ? [hold] : [];
  });
  const what = lockOf(rivals.find(({ holding }) => holding)) ?? people[0]?.resource ?? lockOf(ahead[0]);
  const place = 1 + ahead.length + people.filter(({ until }) => until === undefined).length;
  return {
    job,
    wait: what === undefined ? undefined : { for: 'lock', what, place },
    behind: rivals.map(({ id }) => id),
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
