import type { Enclosure, FileOrder, FileResult, FileVersion, Reading } from '../../core/conversation/files.ts';
import type { MergeResult, Undone, Verdict } from '../../core/job/verdict.ts';
import type { Outcome } from '../../core/model/outcome.ts';
import type { Scope, Survey, Target } from '../../core/plan/scope.ts';

/** What a job sees of the file system. Every path is absolute. */
export type View = {
  cwd: string;
  /**
   * The folders that it may use, outermost first; `source` appears at `target`.
   * Where the sandbox cannot mount, the two are always equal.
   */
  folders: { source: string; target: string; writable: boolean }[];
  /** A private writable folder, outside `folders`, that lasts from one run of the job's context to the next. */
  home: string;
};

export type SurveyRequest = {
  prompt: string;
  soul: { file: string; text: string; line: number };
  writes: string[];
  edits: string[];
  scans: string[];
  repo?: string;
};

export type StageRequest = {
  /** Names the stage and, later, its publication. Safe as a file name. */
  key: string;
  /** Names `View.home`. Safe as a file name. */
  home: string;
  job: string;
  scope: Scope;
  /** The job's earlier publications. Files that those created, and that nobody has changed since, are its to edit. */
  earlier: string[];
};

export type Stage = {
  view: View;
  /** For a `repo` job: its branch, the repository's CLAUDE.md or AGENTS.md, and the files left in conflict for it. */
  repo?: { branch: string; instructions?: string; conflicts: string[] };
  /** Without mounts: the job adds files to the outside shared folder `path` by writing them in the folder `at`. */
  standIns?: { path: string; at: string }[];
};

/** What a job reports: the files that it says it saved, and the text that it wants added to others. */
export type Claims = {
  outputs: string[];
  appends: { path: string; content: string }[];
  /** Its descendants' publications, whose files it may claim too. */
  delegated?: string[];
};

/** Finds out what jobs would touch. Changes nothing. */
export type Surveyor = { survey(jobs: SurveyRequest[]): Promise<Survey[]> };

/** Stages and publishing. A call that takes a key is safe to repeat after a crash at any point, with the same result. */
export type Stages = {
  /** Prepares a stage, or finds it as a run left it. Rejects with a reason that people can act on. */
  stage(request: StageRequest): Promise<Stage>;
  /** Compares stage, scope and claims, publishes, and does the appends. Rejects when nothing can be published. */
  publish(key: string, claims: Claims): Promise<Verdict>;
  /** Only what a stage shows of attempts on other people's files, for a job that publishes nothing. */
  trespasses(key: string): Promise<Pick<Verdict, 'trespasses' | 'trespassCount'>>;
  /** Takes back publications or `write` calls, the last first, without overwriting later work. */
  undo(keys: string[]): Promise<Undone>;
  /** Removes stages, homes, enclosures and old versions last used before the given times, except those named in `keep`. */
  prune(before: { stages: number; versions: number }, keep: ReadonlySet<string>): Promise<void>;
};

/** Files of the agents that have no tools. `MEMORY.md` and `TASKS.md` mean the agent's own. */
export type Files = {
  /** Does the orders in turn. An existing file is replaced only if it is memory or one of `replaceable`. Safe to repeat. */
  write(key: string, agent: string, orders: FileOrder[], replaceable: readonly FileVersion[]): Promise<FileResult[]>;
  read(agent: string, paths: string[]): Promise<Reading[]>;
  /** Both are empty where there is no file. */
  memory(agent: string): Promise<{ memory: string; tasks: string }>;
  /** Copies files for sending, so that what is sent is what was checked. */
  enclose(key: string, agent: string, paths: string[]): Promise<Enclosure[]>;
  /** Saves a file that a person sent under `inbox/`, never overwriting. Safe to repeat. */
  receive(name: string, bytes: Uint8Array): Promise<{ path: string; file: string }>;
};

/** The owner's repositories. `repo` is a `Target.path`. */
export type Repos = {
  /** A throwaway checkout of exactly that commit, for its check command. */
  checkout(key: string, repo: string, commit: string): Promise<View>;
  /** Merges the commit into the branch `into`, leaving uncommitted work as it is. Safe to repeat. */
  merge(repo: string, commit: string, into: string): Promise<MergeResult>;
};

/** What travels with a stage for one run: the `scans`, and whatever the publications in `besides` hold. */
export type Packing = { run: string; scans: Target[]; besides: string[] };

/** A stage's files, on their way to a worker and back. */
export type Parcels = {
  /**
   * Packs the stage's own files and those that travel with it. Safe to repeat.
   * `inbound` is where the answering parcel goes. Rejects when it is too much.
   */
  pack(key: string, what: Packing): Promise<{ file: string; bytes: number; inbound: string }>;
  /** Lays a worker's changes over the stage, once the whole parcel and, by `accept`, its outcome have been checked. */
  takeBack(key: string, run: string, accept: (outcome: unknown) => Outcome): Promise<Outcome>;
  /** Gives up the folders that were made only to mount the stage on. */
  release(key: string): Promise<void>;
};

export type Workspace = Surveyor & Stages & Files & Repos & Parcels;

/** What the workspace is built from. Every path is absolute. */
export type WorkspaceOptions = {
  root: string;
  shared: string[];
  /** The user's home, for `~`. */
  home: string;
  memory: string;
  /** Where stages, homes and old versions go. */
  store: string;
  /** Whether the sandbox can mount one folder over another. */
  mounts: boolean;
  /** How to spot each resource in prompts, souls and scripts. */
  mentions: Record<string, string[]>;
  /** The `PATH` on which git is found. */
  searchPath: string;
};
