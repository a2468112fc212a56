import type { State } from '../state.ts';
import type { Job, PastJob } from './job.ts';

/** The live job that an agent means. It may not have noticed that its id got a suffix, or that one it replaced is still stopping. */
export function liveNamed({ jobs }: State, name: string): Job | undefined {
  const meant = [jobs.get(name) ?? [], ...jobs.values().filter(({ asked }) => asked === name)].flat();
  return meant.find(({ stopping }) => !stopping) ?? meant[0];
}

/** The latest ended job that an agent can mean. */
export const pastNamed = ({ pastJobs }: State, name: string): PastJob | undefined =>
  [...pastJobs.values()].findLast(({ id, asked }) => id === name || asked === name);

/** The jobs that have a process. */
export const runningJobs = ({ jobs }: State): Job[] => [...jobs.values()].filter(({ run }) => run);

/** The jobs that have been let through, and have neither ended nor been told to. */
export const liveJobs = ({ jobs }: State): Job[] =>
  [...jobs.values()].filter(({ phase, stopping }) => phase !== 'proposed' && !stopping);

/** The jobs that are parked until a person answers them. */
export const askingJobs = (state: State): Job[] => [...state.jobs.values()].filter(({ phase }) => phase === 'asking');

/** The ended job with that id, if its plan was ever let through. Taking up any other would get round the card. */
export function pastJob(state: State, id: string): PastJob | undefined {
  const job = state.jobs.has(id) ? undefined : state.pastJobs.get(id);
  return job?.phase === 'proposed' ? undefined : job;
}
