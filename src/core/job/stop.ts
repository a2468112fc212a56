import { type Deed, refused } from '../conversation/deed.ts';
import { haltConversations } from '../conversation/halt.ts';
import type { Decision } from '../decision.ts';
import { post, withdraw } from '../post/outbox.ts';
import type { Room } from '../post/room.ts';
import { unschedule } from '../schedule/set.ts';
import type { State } from '../state.ts';
import { end } from './end.ts';
import type { Ending } from './job.ts';
import { deadlocked } from './line.ts';
import { liveNamed, pastNamed } from './names.ts';

const treeOf = (state: State, root: string): string[] =>
  [...state.jobs.values()].filter(({ id, ancestors }) => id === root || ancestors.includes(root)).map(({ id }) => id);

/** Marks a job and its descendants. Each ends once its own process and its children are gone. */
export function stopTree(d: Decision, root: string, ending: Ending): string[] {
  const tree = treeOf(d.state, root);
  for (const job of tree) {
    if (d.state.jobs.get(job)?.stopping) continue;
    d.record({
      type: 'job.stopping',
      job,
      ending: job === root || ending.as === 'stopped' ? ending : { as: 'stopped', by: 'agent' },
    });
  }
  return tree;
}

/** The owner's stop, of one job's tree, one schedule, or everything. */
export function stop(d: Decision, room: Room, target?: string): void {
  const ending = { as: 'stopped', by: 'owner' } as const;
  if (target !== undefined && !d.state.jobs.has(target)) {
    unschedule(d, target);
    return;
  }
  const roots =
    target === undefined
      ? [...d.state.jobs.values()].filter(({ ancestors }) => ancestors.length === 0).map(({ id }) => id)
      : [target];
  const jobs = roots.flatMap((root) => stopTree(d, root, ending));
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
  const refusals: Deed[] = [];
  for (const name of new Set(targets.map((target) => target.id))) {
    const job = d.state.schedules.has(name) ? d.state.jobs.get(name) : liveNamed(d.state, name);
    if (job) stopTree(d, job.id, { as: 'stopped', by: 'agent' });
    if (job || unschedule(d, name)) ids.push(job?.id ?? name);
    else
      refusals.push(
        refused(
          'cancel',
          `"${name}" ${pastNamed(d.state, name) ? 'has already ended' : 'is no live job or schedule'}.`,
        ),
      );
  }
  return [...(ids.length > 0 ? [{ did: 'cancelled' as const, ids }] : []), ...refusals];
}

/** Ends the stopped jobs that have nothing left running, children first, and says "stopped" once it is true. */
export function finishStops(d: Decision): void {
  const stopping = [...d.state.jobs.values()]
    .filter((job) => job.stopping)
    .sort((a, b) => b.ancestors.length - a.ancestors.length);
  for (const { id, run, phase, stopping: ending } of stopping) {
    const hasChildren = d.state.jobs.values().some(({ ancestors }) => ancestors.at(-1) === id);
    if (ending && !run && phase !== 'publishing' && !hasChildren) end(d, id, ending);
  }
  for (const [id, { room, jobs, turns }] of d.state.stops) {
    if (jobs.some((job) => d.state.jobs.get(job)?.stopping)) continue;
    d.record({ type: 'stop.confirmed', id });
    const unconfirmed = jobs.filter((job) => 'unconfirmed' in (d.state.pastJobs.get(job)?.ending ?? {}));
    post(d, room, { kind: 'stopped', jobs, turns, ...(unconfirmed.length > 0 && { unconfirmed }) }, 'normal');
  }
}

/** Ends children that could only wait for ever, so that their parents can go on. */
export function breakDeadlocks(d: Decision): void {
  for (let job = deadlocked(d.state); job; job = deadlocked(d.state)) end(d, job.id, { as: 'failed', why: 'deadlock' });
}
