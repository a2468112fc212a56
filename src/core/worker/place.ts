import type { Job, Wait } from '../job/job.ts';
import type { Scope } from '../plan/scope.ts';
import type { Settings } from '../settings.ts';
import type { State } from '../state.ts';
import { LABEL } from './worker.ts';

/** A scope with the label that its `spawn` or its resources give it, or why it can run nowhere. */
export function placed({ resources, remote }: Settings, scope: Scope, asked?: string): Scope | string {
  const homes = resources.flatMap(({ name, on }) => (on && scope.resources.includes(name) ? [{ name, on }] : []));
  const on = asked?.toLowerCase() ?? homes[0]?.on;
  if (on === undefined) return scope;
  if (!remote) return `it can't run on "${on}": no workers are set up (BANTO_REDIS_URL). Leave "on" out.`;
  if (!LABEL.test(on)) return '"on" must be the label of a worker, such as "mac".';
  const elsewhere = homes.find((home) => home.on !== on);
  if (elsewhere) return `it can't run on "${on}" and use ${elsewhere.name}, which is on "${elsewhere.on}".`;
  if (scope.repo) return `a job with "repo" can't run on a worker ("${on}"). Give it "edits" instead.`;
  const outside = [...scope.writes, ...scope.edits, ...scope.scans].find(({ path }) => path.startsWith('/'));
  if (outside) return `${outside.path} is outside the workspace, and only the workspace travels to "${on}".`;
  return { ...scope, on };
}

/** The labels that an agent may know of. */
export const labelsOf = ({ settings, labels }: Pick<State, 'settings' | 'labels'>): string[] =>
  [...new Set([...settings.resources.flatMap(({ on }) => on ?? []), ...labels])].sort();

/** Whether a run that was given up on may still be using a resource. */
export const isInDoubt = ({ doubts }: State, resource: string): boolean =>
  doubts.values().some(({ resources }) => resources.includes(resource));

/** What a job waits for on account of workers: a resource in doubt, wherever it is to run, or a free worker. */
export function workerWait(state: State, { scope: { on, resources } }: Job): Wait | undefined {
  const what = resources.find((resource) => isInDoubt(state, resource));
  if (what !== undefined) return { for: 'lock', what, place: 1 };
  if (on === undefined) return undefined;
  const slots = state.workers.reduce((sum, worker) => sum + (worker.label === on ? worker.slots : 0), 0);
  const taken = state.jobs.values().reduce((sum, job) => sum + Number(job.scope.on === on && !!job.run), 0);
  return taken < slots ? undefined : { for: 'worker', label: on, busy: slots > 0 };
}
