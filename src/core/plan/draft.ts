import { liveNamed, pastNamed } from '../job/find.ts';
import type { Job } from '../job/job.ts';
import type { Actions } from '../reply/actions.ts';
import { named, talkers } from '../roster.ts';
import type { State } from '../state.ts';
import type { Draft, Drafted } from './plan.ts';

/** The most jobs that may be waiting or live at one time. */
const MOST_JOBS = 1000;

type Spawn = NonNullable<Actions['spawn']>;

/** Gives a reply's `spawn` its final ids and its souls' defaults, or says why none of it can run. */
export function draft(state: State, { spawn = [], cancel = [] }: Actions, parent?: Job): Drafted {
  const limited = overLimit(state, spawn.length, parent);
  if (limited) return limited;

  const ids = new Map<string, string>();
  const taken = takenIds(state);
  const asked = new Set(spawn.map(({ id }) => folded(id)));
  const cancelled = new Set(cancel.map(({ id }) => liveNamed(state, id)));
  for (const { id } of spawn) {
    if (ids.has(id)) return { ok: false, reason: `Two jobs have the id "${id}".` };
    const live = liveNamed(state, id);
    if (live && !live.stopping && !cancelled.has(live)) return { ok: false, reason: liveId(live.id) };
    let final = id;
    for (let suffix = 2; taken.has(folded(final)) || (final !== id && asked.has(folded(final))); suffix++)
      final = `${id}-${suffix}`;
    ids.set(id, final);
    taken.add(folded(final));
  }

  const drafts: Draft[] = [];
  for (const entry of spawn) {
    const drafted = draftOne(state, entry, ids, parent);
    if (typeof drafted === 'string') return { ok: false, reason: `${entry.id}: ${drafted}` };
    drafts.push(drafted);
  }
  const cycle = inCycle(drafts);
  return cycle.length > 0
    ? { ok: false, reason: `"after" goes round in a cycle: ${cycle.join(', ')}.` }
    : { ok: true, drafts };
}

/** The drafts again, unless the jobs that came and went while their places were being surveyed rule them out. */
export function confirm(state: State, drafted: Drafted, parent?: Job): Drafted {
  if (!drafted.ok) return drafted;
  const ids = drafted.drafts.map(({ id }) => id);
  const taken = takenIds(state);
  const twice = ids.find((id) => taken.has(folded(id)));
  if (twice !== undefined)
    return { ok: false, reason: state.jobs.has(twice) ? liveId(twice) : `Another job has just had the id "${twice}".` };
  const failed = drafted.drafts
    .flatMap(({ after }) => after)
    .find((job) => !ids.includes(job) && !state.jobs.has(job) && state.pastJobs.get(job)?.ending.as !== 'verified');
  if (failed !== undefined) return { ok: false, reason: `"after" names "${failed}", which did not end verified.` };
  return overLimit(state, ids.length, parent) ?? drafted;
}

/** An id names a folder and a branch, on volumes that may ignore case and Unicode form. */
const folded = (id: string): string => id.normalize().toLowerCase();

/** Folded. A `message` names a job or an agent that talks, so the two never share an id. */
function takenIds({ usedIds, pastJobs, jobs, settings }: State): Set<string> {
  const agents = talkers(settings).flatMap(({ id, name }) => [id, name]);
  return new Set([...usedIds, ...pastJobs.keys(), ...jobs.keys(), ...agents].map(folded));
}

const liveId = (id: string): string =>
  `A job with the id "${id}" is live or waiting for approval. Don't start it twice.`;

function overLimit({ jobs, settings: { limits } }: State, count: number, parent?: Job): Drafted | undefined {
  if (jobs.size + count > MOST_JOBS) return { ok: false, reason: `At most ${MOST_JOBS} jobs can be waiting or live.` };
  if (!parent) return undefined;
  if (parent.ancestors.length + 1 >= limits.depth) {
    return { ok: false, limit: 'depth', reason: `Jobs go ${limits.depth} deep at most, so you can't have children.` };
  }
  const left = limits.treeJobs - (jobs.get(parent.ancestors[0] ?? parent.id)?.tree.size ?? 0);
  if (count <= left) return undefined;
  return {
    ok: false,
    limit: 'treeJobs',
    reason: `One tree has ${limits.treeJobs} jobs at most, and yours has room for ${Math.max(0, left)} more.`,
  };
}

function draftOne(state: State, entry: Spawn[number], ids: ReadonlyMap<string, string>, parent?: Job): Draft | string {
  const { agents, resources: known } = state.settings;
  const workers = agents.filter(({ role }) => role === 'worker');
  const soul = entry.soul === undefined ? (named(workers, 'worker') ?? workers[0]) : named(workers, entry.soul);
  if (!soul) return `there is no such worker soul. There are: ${workers.map(({ id }) => id).join(', ') || 'none'}.`;

  const resources = [...new Set([...(soul.defaults.resources ?? []), ...(entry.resources ?? [])])];
  const unknown = resources.find((name) => !known.some((each) => each.name === name));
  if (unknown !== undefined)
    return `"${unknown}" is no resource. There are: ${known.map(({ name }) => name).join(', ') || 'none'}.`;

  const after: string[] = [];
  for (const name of new Set(entry.after)) {
    if (parent && [...parent.ancestors, parent.id].includes(name))
      return `it can't run after "${name}", which waits for it.`;
    const awaited = ids.get(name) ?? liveNamed(state, name)?.id;
    if (awaited !== undefined) after.push(awaited);
    else if (pastNamed(state, name)?.ending.as !== 'verified')
      return `"after" names "${name}", which is neither live nor ended verified.`;
  }

  const id = ids.get(entry.id) ?? entry.id;
  const given = entry.writes ?? soul.defaults.writes ?? [];
  return {
    id,
    asked: id === entry.id ? undefined : entry.id,
    prompt: entry.prompt,
    soul: soul.id,
    writes: given.length > 0 ? given : [ownFolder(id, parent)],
    edits: entry.edits ?? [],
    scans: entry.scans ?? soul.defaults.scans ?? [],
    resources,
    network: entry.network ?? soul.defaults.network ?? false,
    after,
    repo: entry.repo,
    on: entry.on,
  };
}

/** Where a job writes when nobody says: under `jobs/`, or for a child, inside its parent's folder. */
export function ownFolder(id: string, parent?: Job): string {
  const outer = parent?.scope.writes.find(({ kind }) => kind === 'folder');
  return `${outer?.path ?? 'jobs'}/${id}/`;
}

/** The jobs that could never start. */
function inCycle(drafts: Draft[]): string[] {
  const waiting = new Map(drafts.map(({ id, after }) => [id, after]));
  for (let size = Infinity; waiting.size < size;) {
    size = waiting.size;
    for (const [id, after] of waiting) if (!after.some((other) => waiting.has(other))) waiting.delete(id);
  }
  return [...waiting.keys()];
}
