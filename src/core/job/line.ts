import type { State } from '../state.ts';
import { isInDoubt } from '../worker/place.ts';
import { runningJobs } from './find.ts';
import type { Hold, Job, Wait } from './job.ts';
import { Claimants, type Clash } from './locks.ts';

/** A queued job, with what it waits for, limits apart, the jobs just before it, and how many must go first, one by one. */
type Queued = { job: Job; wait?: Wait; behind: string[]; ahead: number };

/** A job that is under way goes on first, then children, whose parents are waiting, and then new work. */
const rank = (job: Job): number => (job.holding ? 0 : job.ancestors.length > 0 ? 1 : 2);

/** The queued jobs in order, and the people whose turn with a resource has come. */
type Line = { jobs: readonly Queued[]; holds: readonly Hold[] };

const lines = new WeakMap<State['jobs'], { from: State; line: Line }>();

/** The line. Every input asks for it, so it is worked out again only when something that it depends on has changed. */
export function lineUp(state: State): Line {
  const known = lines.get(state.jobs);
  if (known && (['settings', 'holds', 'doubts'] as const).every((part) => known.from[part] === state[part]))
    return known.line;
  const line = lineOf(state);
  lines.set(state.jobs, { from: state, line });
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
  const busy = runningJobs(state);
  const line: Queued[] = [];
  const claimants = new Claimants<Queued>(state.settings);
  for (const job of holders) claimants.add(job.scope, { job, behind: [], ahead: 0 });

  for (const job of queued) {
    const entry: Queued = { job, behind: job.after, ahead: 0 };
    // New work waits behind everyone before it, so whoever waits behind it waits behind them.
    const hides = job.ancestors.length === 0 ? ({ rival }: Clash<Queued>) => !rival.job.holding : undefined;
    if (job.after.length > 0) entry.wait = { for: 'after', jobs: job.after };
    else if (!job.holding) Object.assign(entry, lockedOut(state, job, claimants.add(job.scope, entry, hides)));
    line.push(entry);
  }
  // A job that is to run alone lets the running ones finish, and nothing else starts until it has had its run.
  const solitary = busy.find(({ alone }) => alone) ?? line.find(({ job, wait }) => job.alone && !wait)?.job;
  for (const entry of solitary ? line : []) {
    if (entry.job !== solitary || busy.length > 0) entry.wait ??= { for: 'solitude' };
  }
  const uses = (job: Job, hold: Hold) => job.scope.resources.includes(hold.resource);
  const holds = [...state.holds.values()].filter(
    (hold) =>
      hold.until === undefined &&
      !isInDoubt(state, hold.resource) &&
      !holders.some((job) => uses(job, hold)) &&
      !queued.some((job) => job.after.length === 0 && uses(job, hold) && job.order < hold.order),
  );
  return { jobs: line, holds };
}

function lockedOut(state: State, job: Job, clashes: Clash<Queued>[]): Omit<Queued, 'job'> {
  const isChild = job.ancestors.length > 0;
  const rivals = clashes.filter(
    ({ rival }, at) =>
      rival !== clashes[at - 1]?.rival && !(isChild && (rival.wait || job.ancestors.includes(rival.job.id))),
  );
  const waiting = rivals.filter(({ rival }) => !rival.job.holding);
  const holder = rivals.find(({ rival }) => rival.job.holding);
  const people = job.scope.resources.flatMap((name) => {
    const hold = state.holds.get(name);
    return hold && (hold.until !== undefined || (!isChild && hold.order < job.order)) ? [hold] : [];
  });
  const what = holder?.lock.what ?? people[0]?.resource ?? waiting[0]?.lock.what;
  const ahead = Math.max(0, ...waiting.map(({ rival }) => rival.ahead + 1));
  const place = 1 + ahead + people.filter(({ until }) => until === undefined).length;
  return {
    wait: what === undefined ? undefined : { for: 'lock', what, place },
    behind: rivals.map(({ rival }) => rival.job.id),
    ahead,
  };
}
