import type { State } from '../state.ts';
import type { Job, PastJob } from './job.ts';

/** The live job that an agent means. It may not have noticed that its id got a suffix. */
export const liveNamed = ({ jobs }: State, name: string): Job | undefined =>
  jobs.get(name) ?? jobs.values().find(({ asked }) => asked === name);

/** The latest ended job that an agent can mean. */
export const pastNamed = ({ pastJobs }: State, name: string): PastJob | undefined =>
  [...pastJobs.values()].findLast(({ id, asked }) => id === name || asked === name);
