import type { Objection } from '../conversation/conversation.ts';
import { isCalledOff, type Job, type PastJob } from '../job/job.ts';
import type { Speaker } from '../reply/actions.ts';
import { parseReply, type Reply } from '../reply/parse.ts';
import { namesOf, talkers } from '../roster.ts';
import type { State } from '../state.ts';
import { gist } from '../text.ts';
import { local } from '../time.ts';
import { findMismatches, type Known, type Mismatch } from './claims/detect.ts';

/** How often a reply goes back for each kind of fault. */
const CORRECTIONS: Record<Objection['kind'], number> = { mismatch: 1, format: 2 };

/** A job starts programs with its own tools too, so only a sentence about agents can be a claim to have spawned. */
const OF_AGENTS =
  /\b(?:spawn\w*|(?:sub-?)?(?:agent|job)s?|child(?:ren)?|workers?|delegat\w+)\b|spawn|エージェント|ジョブ|ワーカー|担当|任せ|委任/i;

/** A job's files are judged by its verdict, and it can neither schedule nor cancel. */
const bindsJob = ({ kind, sentence }: Mismatch): boolean =>
  kind === 'message' || (kind === 'spawn' && OF_AGENTS.test(sentence));

const RECENT = 40;

export type Review = Reply & {
  objection?: Objection;
  /** Whether the reply goes back to the agent, with nothing of it run. */
  again: boolean;
};

/** Reads a reply and compares its prose with its actions. `earlier` has the objections to the replies that it replaces. */
export function review(text: string, speaker: Speaker, known: Known, earlier: Objection[]): Review {
  const { problem, ...reply } = parseReply(text, speaker);
  const excused = Object.keys(reply.actions).join() === 'none' && earlier.some(({ kind }) => kind === 'mismatch');
  const mismatches = excused ? [] : findMismatches(reply.prose, reply.actions, known);
  const counted = mismatches.filter((mismatch) => speaker !== 'job' || bindsJob(mismatch));
  const objections: Objection[] = [
    ...(problem === undefined ? [] : [{ kind: 'format' as const, problem }]),
    ...(counted.length === 0 ? [] : [{ kind: 'mismatch' as const, mismatches: counted }]),
  ];
  const [first] = objections;
  if (first && earlier.filter(({ kind }) => kind === first.kind).length < CORRECTIONS[first.kind]) {
    return { ...reply, objection: first, again: true };
  }
  return { ...reply, objection: objections.at(-1), again: false };
}

const stateOf = ({ ending }: PastJob): Known['jobs'][number]['state'] => {
  if (ending.as === 'verified' || ending.as === 'unverified') return 'done';
  return isCalledOff(ending) ? 'stopped' : 'failed';
};

/** What the journal can back for an agent or a job, besides the actions of the reply itself. */
export function knownTo(state: State, agent: string, self?: string): Known {
  const past = [...state.pastJobs.values()].slice(-RECENT).filter(({ id }) => !state.jobs.has(id));
  const deeds = (state.activity.get(agent) ?? []).slice(-RECENT).flatMap((activity) => activity.deeds);
  const clockAt = (at?: number) => {
    const time = at === undefined ? undefined : local(at, state.settings.timeZone);
    return time && `${time.day} ${time.clock}`;
  };
  const others = talkers(state.settings).filter(({ id }) => id !== agent);
  const about = ({ id, prompt, ancestors }: Job) => ({
    id,
    task: gist(prompt),
    ...(self !== undefined && !ancestors.includes(self) && { isAnothers: true as const }),
  });
  const messaged = new Set(deeds.flatMap((deed) => (deed.did === 'messaged' ? deed.ids : [])));
  return {
    jobs: [
      ...state.jobs
        .values()
        .filter(({ id }) => id !== self)
        .map((job) => ({ ...about(job), state: 'running' as const })),
      ...past.map((job) => ({ ...about(job), state: stateOf(job) })),
    ],
    files: [
      ...deeds.flatMap((deed) => (deed.did === 'wrote' || deed.did === 'appended' ? deed.paths : [])),
      ...past.flatMap(({ files }) => files),
    ],
    schedules: [...state.schedules.values()].flatMap((each) =>
      each.purpose === 'prompt' ? [{ id: each.id, task: gist(each.prompt), next: clockAt(each.next) }] : [],
    ),
    messaged: [...messaged, ...others.filter(({ id }) => messaged.has(id)).flatMap(namesOf)],
    agents: others.flatMap(namesOf),
  };
}
