// What goes between the server and the browser. Both sides compile this file, so it imports nothing.

export type Choice = 'yes' | 'no' | 'always';

/** A post as `GET /events` carries it. */
export type PostEvent = {
  id: string;
  /** Goes up with each change. */
  revision: number;
  room: string;
  order: number;
  at: number;
  kind: string;
  /** Only the runtime's words are facts. */
  from: { kind: 'runtime' } | { kind: 'agent'; id: string; name: string } | { kind: 'owner' | 'api'; name: string };
  text: string;
  receipt?: string;
  files: string[];
  job?: string;
  /** The name of the thread that starts from it, whose room is `thread:<id>`. */
  thread?: string;
  /** `answer` is absent while the card is open. */
  card?: { choices: Choice[]; answer?: Choice | 'withdrawn' };
};

export type Place = { label: string; values: string[] };

/** What a plan would touch, in words. */
export type InventoryView = {
  overlaps: { what: string; resolution: string; jobs: Place[]; conflict: boolean }[];
  found: { job: string; label: string; what: string; at: string }[];
  jobs: { id: string; task: string; live: boolean; after: string[]; enforced: Place[]; declared: Place[] }[];
  shared: string[];
};

/** A post for the console, with a card's parts taken out of its text. */
export type PostView = Omit<PostEvent, 'from'> & {
  /** A narrator is the demo's. */
  from: PostEvent['from'] | { kind: 'narrator'; name: string };
  legend?: Partial<Record<Choice, string>>;
  outcome?: string;
  inventory?: InventoryView;
  tone?: Tone;
};

export type Tone = 'busy' | 'waiting' | 'good' | 'bad' | 'idle';

export type JobView = {
  id: string;
  task: string;
  status: string;
  tone: Tone;
  doing?: string;
  /** The room of its thread. */
  room?: string;
  actions: ('stop' | 'retry' | 'undo')[];
  children: JobView[];
};

export type Amount = { name: string; usd: number; text: string };

/** Everything in the console that is no post. */
export type Board = {
  lang: 'en' | 'ja';
  discord: 'off' | 'live' | 'catching-up' | 'down';
  /** Markdown that stays above the talk. */
  notes: string[];
  agents: { id: string; name: string; role: string; avatar: boolean; room?: string }[];
  answering: { agent: string; room: string }[];
  jobs: { live: JobView[]; ended: JobView[] };
  cost: { today: string; cap?: string; used?: number; days: Amount[]; agents: Amount[]; jobs: Amount[] };
  bands: { agent: string; bands: { from: number; turns: number; mismatches: number }[] }[];
  commands: {
    name: string;
    description: string;
    options: { name: string; description: string; required: boolean; suggests: boolean }[];
  }[];
};

/** The answer to a slash command, which only its user sees. */
export type CommandResult = { text: string; files: { name: string; text: string }[] };

/** The most that one message's attachments may hold. */
export const UPLOAD_BYTES = 25 * 2 ** 20;
