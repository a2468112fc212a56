import type { State } from '../state.ts';
import type { Job, PastJob } from './job.ts';

/** The live job that an agent means. It may not have noticed that its id got a suffix. */
export const liveNamed = ({ jobs }: State, name: string): Job | undefined =>
  jobs.get(name) ?? jobs.values().find(({ asked }) => asked === name);

/** The latest ended job that an agent can mean. */
export const pastNamed = ({ pastJobs }: State, name: string): PastJob | undefined =>
  [...pastJobs.values()].findLast(({ id, asked }) => id === name || asked === name);

/** The jobs that have a process. */
export const runningJobs = ({ jobs }: State): Job[] => [...jobs.values()].filter(({ run }) => run);

/** The jobs that have been let through and have not ended. */
export const liveJobs = ({ jobs }: State): Job[] => [...jobs.values()].filter(({ phase }) => phase !== 'proposed');

/** The jobs that are parked until a person answers them. */
export const askingJobs = (state: State): Job[] => [...state.jobs.values()].filter(({ phase }) => phase === 'asking');

/** The ended job with that id, if its plan was ever let through. Taking up any other would get round the card. */
export function pastJob(state: State, id: string): PastJob | undefined {
  const job = state.jobs.has(id) ? undefined : state.pastJobs.get(id);
  return job?.phase === 'proposed' ? undefined : job;
}
