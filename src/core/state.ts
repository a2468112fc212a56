import type { Chore } from './chore/chore.ts';
import type { Conversation } from './conversation/conversation.ts';
import type { FileVersion } from './conversation/files.ts';
import type { Hold, Job, PastJob, Stop } from './job/job.ts';
import type { Outage, Spending } from './model/ledger.ts';
import type { Activity, Band, Chain, Exchange, Patch } from './oversight/oversight.ts';
import type { Trouble } from './oversight/trouble.ts';
import type { Grant, Plan } from './plan/plan.ts';
import type { Post, Thread } from './post/post.ts';
import type { Schedule, Tally } from './schedule/schedule.ts';
import type { Settings } from './settings.ts';
import type { Doubt, Worker } from './worker/worker.ts';

type By<V> = ReadonlyMap<string, V>;

/** What the journal adds up to. Whatever is not live is bounded, so its size does not grow with history. */
export type State = {
  /** How many facts have been applied. Ids are made from it. */
  serial: number;
  settings: Settings;
  /** `closed` after a clean shutdown. */
  link: 'catching-up' | 'live' | 'down' | 'closed';
  bootedAt: number;
  /** Whether the link has been live since then. */
  caughtUp: boolean;
  bookmarks: By<string>;

  posts: By<Post>;
  threads: By<Thread>;
  conversations: By<Conversation>;
  /** Files that a Brain wrote, by `key`. */
  authored: By<FileVersion & { agent: string }>;
  /** Owners' recent answers to cards, in words, for a hand-over. */
  decisions: string[];

  plans: By<Plan>;
  /** Every job that has not ended, proposed ones included. */
  jobs: By<Job>;
  pastJobs: By<PastJob>;
  usedIds: ReadonlySet<string>;
  grants: By<Grant>;
  /** By resource. */
  holds: By<Hold>;
  stops: By<Stop>;
  chores: By<Chore>;

  /** By agent. */
  activity: By<Activity[]>;
  bands: By<Band[]>;
  exchanges: By<Exchange>;
  chains: By<Chain>;
  patches: By<Patch>;
  troubles: Trouble[];
  /** When the overseer was last woken, and the head of the thread. */
  incident?: { at: number; post: string };

  schedules: By<Schedule>;
  tally: Tally;
  /** By day. */
  spending: By<Spending>;
  /** By backend. */
  outages: By<Outage>;

  /** Those that are online. */
  workers: Worker[];
  /** The labels that workers have had lately. */
  labels: string[];
  /** By claim. */
  doubts: By<Doubt>;
};

/** The state of an empty journal. The first input brings the settings. */
export const initialState: State = {
  serial: 0,
  settings: {
    owners: [],
    agents: [],
    limits: { jobs: 0, depth: 0, treeJobs: 0, relayTurns: 0, jobMinutes: 0, contextTokens: 0 },
    resources: [],
    shared: [],
    sandboxed: false,
    timeZone: 'UTC',
  },
  link: 'closed',
  bootedAt: 0,
  caughtUp: false,
  bookmarks: new Map(),
  posts: new Map(),
  threads: new Map(),
  conversations: new Map(),
  authored: new Map(),
  decisions: [],
  plans: new Map(),
  jobs: new Map(),
  pastJobs: new Map(),
  usedIds: new Set(),
  grants: new Map(),
  holds: new Map(),
  stops: new Map(),
  chores: new Map(),
  activity: new Map(),
  bands: new Map(),
  exchanges: new Map(),
  chains: new Map(),
  patches: new Map(),
  troubles: [],
  schedules: new Map(),
  tally: { ended: 0, verified: 0, usd: 0, held: [] },
  spending: new Map(),
  outages: new Map(),
  workers: [],
  labels: [],
  doubts: new Map(),
};

/** A concept's facts: each entry names one, gives its shape, and does its bookkeeping. */
export type Facts = Record<string, (state: State, fact: never) => Partial<State>>;
