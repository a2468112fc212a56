import type { Item, Objection } from '../conversation/conversation.ts';
import { amend, amendEach, drop, put, putNewest } from '../maps.ts';
import type { Facts, State } from '../state.ts';
import { runningJobs } from './find.ts';
import type { Ending, Hold, Job, JobEnd, JobRun, PastJob, Phase, Stop } from './job.ts';

const PAST_JOBS = 300;
const TOLD = 20;

type Of = { job: string };

const change = (state: State, id: string, to: (job: Job) => Partial<Job>) => ({ jobs: amend(state.jobs, id, to) });

const changeRun = (state: State, id: string, to: Partial<JobRun>) =>
  change(state, id, ({ run }) => ({ run: run && { ...run, ...to } }));

export const jobFacts = {
  'job.started': (state: State, { job: id, run }: Of & { run: Omit<JobRun, 'mail'> }) => {
    const others = runningJobs(state).map((other) => other.id);
    const started = amend(state.jobs, id, (job) => ({
      phase: 'running' as const,
      run: { ...run, mail: job.mail },
      mail: [],
      holding: true,
    }));
    return { jobs: others.length > 0 ? amendEach(started, [id, ...others], () => ({ company: true })) : started };
  },
  'job.seen': (state: State, { job, at }: Of & { at: number }) =>
    changeRun(state, job, { seenAt: at, stalled: undefined }),
  'job.stalled': (state: State, { job }: Of) => changeRun(state, job, { stalled: true }),
  'job.mailed': (state: State, { job, item }: Of & { item: Item }) =>
    change(state, job, ({ mail, told }) => ({
      mail: [...mail, item],
      told: item.from.kind === 'owner' ? [...told, item].slice(-TOLD) : told,
    })),
  'job.steered': (state: State, { job, items }: Of & { items: number }) =>
    change(state, job, ({ mail, run }) => ({
      mail: mail.slice(items),
      run: run && { ...run, mail: [...run.mail, ...mail.slice(0, items)] },
    })),
  'job.deafened': (state: State, { job }: Of) => changeRun(state, job, { deaf: true }),
  /** Its process is gone. Unless it was `answered`, what the run was told has to be told again. */
  'job.ran': (state: State, { job, usd, ms, answered }: Of & { usd: number; ms: number; answered: boolean }) =>
    change(state, job, ({ spent, run, mail }) => ({
      phase: 'queued',
      run: undefined,
      spent: { usd: spent.usd + usd, ms: spent.ms + ms },
      mail: answered || !run ? mail : [...run.mail, ...mail],
    })),
  'job.trespassed': (state: State, { job, count }: Of & { count: number }) =>
    change(state, job, () => ({ trespassed: count })),
  'job.interrupted': (state: State, { job }: Of) =>
    change(state, job, ({ attempt, setbacks }) => ({
      attempt: attempt + 1,
      setbacks: { ...setbacks, interruptions: setbacks.interruptions + 1 },
    })),
  'job.corrected': (state: State, { job, objection }: Of & { objection: Objection }) =>
    change(state, job, ({ objections }) => ({ objections: [...objections, objection] })),
  'job.reported': (state: State, { job, report }: Of & { report: NonNullable<Job['report']> }) =>
    change(state, job, () => ({ report, objections: [] })),
  'job.moved': (state: State, { job, phase }: Of & { phase: Phase }) => change(state, job, () => ({ phase })),
  /** Whatever it does next, it does on a new stage. */
  'job.published': (state: State, { job, unmet }: Of & { unmet: string[] }) =>
    change(state, job, ({ published, stage }) => ({
      phase: 'waiting',
      published: [...published, stage],
      stage: `s${state.serial}`,
      trespassed: undefined,
      report: undefined,
      unmet,
    })),
  'job.refused': (state: State, { job }: Of) =>
    change(state, job, ({ setbacks }) => ({ setbacks: { ...setbacks, refusals: setbacks.refusals + 1 } })),
  'job.limited': (state: State, { job }: Of) =>
    change(state, job, ({ tree }) => ({ tree: { ...tree, limited: true } })),
  /** A new attempt, with a new context and stage, that runs alone. */
  'job.isolated': (state: State, { job }: Of) =>
    change(state, job, ({ attempt, told }) => ({
      phase: 'queued',
      mail: told,
      attempt: attempt + 1,
      alone: true,
      home: `s${state.serial}`,
      stage: `s${state.serial}`,
      trespassed: undefined,
      report: undefined,
    })),
  'job.posted': (state: State, { job, posts }: Of & Pick<Job, 'posts'>) =>
    change(state, job, (known) => ({ posts: { ...known.posts, ...posts } })),
  'jobs.freed': (state: State, { jobs, from }: { jobs: string[]; from: string }) => ({
    jobs: amendEach(state.jobs, jobs, ({ after, follows }) => ({
      after: after.filter((id) => id !== from),
      follows: [...follows, from],
    })),
  }),
  'jobs.stopping': (state: State, { jobs, ending }: { jobs: string[]; ending: Ending }) => ({
    jobs: amendEach(state.jobs, jobs, () => ({ stopping: ending })),
  }),
  'jobs.ended': (state: State, { ends, at }: { ends: (JobEnd & { files: string[] })[]; at: number }) => {
    const past = ends.flatMap(({ job: id, ending, files }) => {
      const job = state.jobs.get(id);
      return job ? [{ ...job, report: undefined, ending, endedAt: at, files }] : [];
    });
    const byPlan = Map.groupBy(ends, ({ job }) => state.jobs.get(job)?.plan ?? '');
    const resultsOf = (plan: string) => byPlan.get(plan)?.map(({ job, ending, counts }) => ({ job, ending, counts }));
    return {
      jobs: drop(state.jobs, ...past.map(({ id }) => id)),
      pastJobs: putNewest(
        state.pastJobs,
        past.map((job) => [job.id, job]),
        PAST_JOBS,
      ),
      plans: amendEach(state.plans, [...byPlan.keys()], ({ id, results }) => ({
        results: results.concat(resultsOf(id) ?? []),
      })),
      tally: {
        ...state.tally,
        ended: state.tally.ended + past.filter(({ holding }) => holding).length,
        verified: state.tally.verified + past.filter(({ ending }) => ending.as === 'verified').length,
      },
    };
  },
  /** `left` is what still stands of its work. */
  'job.undone': (state: State, { job, left }: Of & { left: Pick<PastJob, 'ending' | 'files' | 'published'> }) => ({
    pastJobs: amend(state.pastJobs, job, () => left),
  }),
  'hold.placed': (state: State, { hold }: { hold: Hold }) => ({ holds: put(state.holds, hold.resource, hold) }),
  'hold.ended': (state: State, { resource }: { resource: string }) => ({ holds: drop(state.holds, resource) }),
  'stop.ordered': (state: State, { id, stop }: { id: string; stop: Stop }) => ({ stops: put(state.stops, id, stop) }),
  'stop.confirmed': (state: State, { id }: { id: string }) => ({ stops: drop(state.stops, id) }),
} satisfies Facts;
