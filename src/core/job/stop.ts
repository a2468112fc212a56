import { type Deed, didTo, refused } from '../conversation/deed.ts';
import { haltConversations } from '../conversation/halt.ts';
import type { Decision } from '../decision.ts';
import { post, withdraw } from '../post/outbox.ts';
import type { Room } from '../post/room.ts';
import { unschedule } from '../schedule/set.ts';
import type { State } from '../state.ts';
import { endAll } from './end.ts';
import { liveNamed, pastNamed } from './find.ts';
import type { Ending, Job } from './job.ts';

/** Marks jobs, unless they are stopping already. Each ends once its own process and its children are gone. */
function mark(d: Decision, ids: string[], ending: Ending): void {
  const jobs = ids.filter((id) => !d.state.jobs.get(id)?.stopping);
  if (jobs.length > 0) d.record({ type: 'jobs.stopping', jobs, ending });
}

/** Some jobs and their descendants. */
function treesOf({ jobs }: State, roots: string[]): string[] {
  const wanted = new Set(roots);
  const isInside = ({ id, ancestors }: Job) => wanted.has(id) || ancestors.some((each) => wanted.has(each));
  return [...jobs.values()].filter(isInside).map(({ id }) => id);
}

/** Stops a job and its descendants. The job's own failure is not theirs. */
export function stopTree(d: Decision, root: string, ending: Ending): void {
  mark(d, [root], ending);
  mark(d, treesOf(d.state, [root]), ending.as === 'stopped' ? ending : { as: 'stopped', by: 'agent' });
}

/** The owner's stop, of one job's tree, one schedule, or everything. */
export function stop(d: Decision, room: Room, target?: string): void {
  if (target !== undefined && !d.state.jobs.has(target)) return void unschedule(d, target);
  const jobs = target === undefined ? [...d.state.jobs.keys()] : treesOf(d.state, [target]);
  mark(d, jobs, { as: 'stopped', by: 'owner' });
  const turns = target === undefined ? stopTalk(d) : 0;
  d.record({ type: 'stop.ordered', id: d.id('stop'), stop: { room, jobs, turns } });
}

/** Ends everything that would call a model by itself, and gives the number of turns cut short. */
function stopTalk(d: Decision): number {
  for (const exchange of d.state.exchanges.keys()) d.record({ type: 'exchange.closed', exchange });
  for (const { id, state, replays } of d.state.patches.values()) {
    if (replays.length > 0) d.record({ type: 'patch.moved', patch: id, state, replays: [] });
  }
  if (d.state.troubles.length > 0) d.record({ type: 'troubles.cleared' });
  withdraw(d, 'stopped', ({ kind }) => kind === 'go-on');
  for (const [chain, { paused }] of d.state.chains) if (paused) d.record({ type: 'chain.renewed', chain });
  return haltConversations(d);
}

/** Runs a `cancel` action. */
export function cancel(d: Decision, targets: { id: string }[]): Deed[] {
  const ids: string[] = [];
  const jobs: string[] = [];
  const refusals: Deed[] = [];
  for (const name of new Set(targets.map((target) => target.id))) {
    const job = d.state.schedules.has(name) ? d.state.jobs.get(name) : liveNamed(d.state, name);
    if (job) jobs.push(job.id);
    if (job || unschedule(d, name)) ids.push(job?.id ?? name);
    else {
      const why = pastNamed(d.state, name) ? 'has already ended' : 'is no live job or schedule';
      refusals.push(refused('cancel', `"${name}" ${why}.`));
    }
  }
  mark(d, treesOf(d.state, jobs), { as: 'stopped', by: 'agent' });
  return [...didTo('cancelled', ids), ...refusals];
}

/** Ends the stopped jobs that have nothing left running, children first, and says "stopped" once it is true. */
export function finishStops(d: Decision): void {
  const all = [...d.state.jobs.values()];
  const busy = all.filter(({ stopping, run, phase }) => !stopping || run || phase === 'publishing');
  const lasting = new Set(busy.flatMap(({ id, ancestors }) => [id, ...ancestors]));
  const ends = all.flatMap((job) => (job.stopping && !lasting.has(job.id) ? [{ job, ending: job.stopping }] : []));
  endAll(
    d,
    ends.sort((a, b) => b.job.ancestors.length - a.job.ancestors.length),
  );
  for (const [id, { room, jobs, turns }] of d.state.stops) {
    if (jobs.some((job) => d.state.jobs.get(job)?.stopping)) continue;
    d.record({ type: 'stop.confirmed', id });
    const unconfirmed = jobs.filter((job) => 'unconfirmed' in (d.state.pastJobs.get(job)?.ending ?? {}));
    post(d, room, { kind: 'stopped', jobs, turns, ...(unconfirmed.length > 0 && { unconfirmed }) }, 'normal');
  }
}
