/** The owner who sits at the local console. */
export const CONSOLE = 'console';

export type Role = 'brain' | 'overseer' | 'worker';

/** What the rules know of a soul: its front matter, without its text. */
export type Agent = {
  /** The stem of its file. */
  id: string;
  name: string;
  description: string;
  role: Role;
  backend: string;
  /** The channel in which a Brain answers unaddressed messages. */
  channel?: string;
  /** What a job with this soul gets when its `spawn` does not say. */
  defaults: { writes?: string[]; scans?: string[]; resources?: string[]; network?: boolean };
};

export type Limits = {
  jobs: number;
  depth: number;
  /** Jobs in one tree, its root included. */
  treeJobs: number;
  relayTurns: number;
  jobMinutes: number;
  /** Absent means no cap. */
  usdPerJob?: number;
  usdPerDay?: number;
  /** The context size at which a conversation starts afresh from a hand-over. */
  contextTokens: number;
};

/** The part of the settings that the rules read. It is journaled, so it holds no secret. */
export type Settings = {
  owners: string[];
  mainChannel?: string;
  agents: Agent[];
  limits: Limits;
  /** `on` is the label of the workers that have it. */
  resources: { name: string; exclusive: boolean; on?: string }[];
  /** Set when jobs can be sent to workers. */
  remote?: true;
  /** The shared folders, as agents write them. */
  shared: string[];
  /** Whether jobs have a sandbox, and so a shell. */
  sandboxed: boolean;
  timeZone: string;
  /** Local times as `HH:MM`; the span may cross midnight. */
  quietHours?: { from: string; to: string };
  /** A cron expression. */
  heartbeat?: string;
};
