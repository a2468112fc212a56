import { JOB, type ClaimKind, type Known, type Said } from './claim.ts';
import { JAPANESE } from './pattern.ts';
import { fold } from './segment.ts';
import { isTranslatable, likeness, topicOf, type Topic } from './topic.ts';

type Job = Known['jobs'][number];
type Entry = { id: string; task?: string; state?: Job['state'] };

/** What a reply's claims are held against. A list that is undefined is not on record, which is not the same as empty. */
export type Evidence = {
  /** How many entries the reply's actions hold of a kind. */
  done: (kind: ClaimKind) => number;
  /** The known jobs in these states, or all of them, but for those that the reply cancels. */
  jobs: (...states: Job['state'][]) => Job[];
  /** Whether a claim may be about one of these jobs or schedules; `isOld` when it is surely about something that exists. */
  isAbout: (claim: Said, entries: readonly Entry[], isOld?: boolean) => boolean;
  /** Whether the reply speaks of one of them anywhere. */
  mentions: (entries: readonly Entry[]) => boolean;
  /** Whether another job has taken up the work of one that failed or was stopped. */
  hasSuccessor: () => boolean;
  /** Whether the reply says that some work is under way, in whatever words it names it. */
  tellsProgress: boolean;
  files: string[] | undefined;
  reached: string[] | undefined;
  schedules: Known['schedules'];
};

// How much of each end of a long reply tells what it is about.
const END = 4000;

const PROGRESS =
  /\bstill \w+ing|\b(?:under ?way|in progress|half ?way|is running)\b|(?:実行|進行|作業|処理)中|進んで|動いて/i;

/** Gathers the evidence for one reply. */
export function gather(reply: string, actions: Readonly<Record<string, unknown>>, known: Known): Evidence {
  const prose = reply.length > 2 * END ? `${reply.slice(0, END)}\n${reply.slice(-END)}` : reply;
  const entriesOf = (name: string): unknown[] => [actions[name] || []].flat();
  const cancelled = new Set(
    entriesOf('cancel').map((entry) => (entry instanceof Object && 'id' in entry ? entry.id : entry)),
  );
  const kept = known.jobs.filter(({ id }) => !cancelled.has(id));
  const jobs: Evidence['jobs'] = (...states) =>
    kept.filter(({ state }) => states.length === 0 || states.includes(state));

  const topics = new Map<string | Entry, Topic>();
  const topic = (of: string | Entry) =>
    remember(topics, of, () => topicOf(typeof of === 'string' ? of : `${of.id} ${of.task ?? ''}`));
  const mentioned = new Map<Entry, boolean>();
  const mentions: Evidence['mentions'] = (entries) =>
    entries.some((entry) =>
      remember(mentioned, entry, () => prose.includes(entry.id) || likeness(topic(entry), topic(prose)) !== undefined),
    );

  const isAbout: Evidence['isAbout'] = (
    claim,
    entries,
    isOld = claim.dated === 'earlier' || claim.dated === 'already',
  ) => {
    if (entries.length === 0) return false;
    if (claim.clause.includes(JOB)) return entries.some(({ id }) => claim.names.includes(fold(id)));
    const said = topic(claim.clause);
    // "I started it" does not say what it is, so the rest of the reply decides, if it can.
    if (said.subject.size + said.work.size === 0) return mentions(entries) || (isOld && !mentions(known.jobs));
    return entries.some((entry) => {
      const job = topic(entry);
      const shared = likeness(job, said);
      if (shared === 'subject' || (shared === 'work' && isOld)) return true;
      if (!JAPANESE.test(claim.clause) || JAPANESE.test(entry.id + entry.task) || claim.dated === 'now') return false;
      // Japanese prose and an English id may mean the same in words that the glossary lacks.
      const isOver = entry.state === 'done' || entry.state === 'failed';
      return isOld || (!isTranslatable(job.subject) && (shared === 'work' || (!isOver && job.work.size === 0)));
    });
  };

  let hasSuccessor: boolean | undefined;
  return {
    done: (kind) => entriesOf(kind).length + (kind === 'write_files' ? entriesOf('append_files').length : 0),
    jobs,
    isAbout,
    mentions,
    hasSuccessor: () =>
      (hasSuccessor ??= jobs('failed', 'stopped').some((old) =>
        jobs('running', 'done').some(
          (job) => job.id.startsWith(old.id.replace(/-?v?\d+$/, '')) || likeness(topic(old), topic(job)) === 'subject',
        ),
      )),
    tellsProgress: PROGRESS.test(prose),
    files: known.files?.map(fold),
    reached: known.messaged?.map(fold),
    schedules: known.schedules,
  };
}

// Many claims are held against the same jobs and the same prose, which must each be read only once.
function remember<Key, Value>(answers: Map<Key, Value>, key: Key, find: () => Value): Value {
  const answer = answers.get(key) ?? find();
  answers.set(key, answer);
  return answer;
}
