import type { Outcome } from '../../core/model/outcome.ts';
import type { Target } from '../../core/plan/scope.ts';
import type { Worker } from '../../core/worker/worker.ts';
import type { Progress } from './agents.ts';
import type { SoulCli } from './souls.ts';
import type { View } from './workspace.ts';

/** Where Redis is. `ca` is the file of the authority that signed its certificate. */
export type RedisAddress = { url: string; ca?: string };

/** A job's places, as paths relative to the workspace. */
export type Places = Record<'writes' | 'edits', Pick<Target, 'path' | 'kind'>[]> & { shared: string[] };

/** All that a worker is told of a run. It holds no secret. */
export type Order = {
  run: string;
  job: string;
  /** Names the job's context, and the run that last added to it. A worker whose copy is older starts afresh. */
  context: { key: string; previous?: string };
  soul: SoulCli;
  system: string;
  briefing: string;
  continuation?: string;
  places: Places;
  network: boolean;
  resources: { name: string; exclusive: boolean }[];
  budgetUsd?: number;
  /** What is left of its time. The worker ends it then, even if it hears no more from the host. */
  ms: number;
  /** The size of the parcel that holds its files. */
  bytes: number;
};

/** A run that a worker has taken off the queue. Taking it again makes another claim, and the host grants only one. */
export type Claim = {
  id: string;
  run: string;
  /** `waiting` for a lock on its machine, `ready` for the host's ruling, and `done` once its processes are gone. */
  state: 'waiting' | 'ready' | 'running' | 'done';
  /** `signs` counts its signs of life. */
  progress?: Progress & { signs: number };
  /** What became of the latest mail. */
  steered?: { after: number; items: number; taken: boolean };
  /** When it is done: the size of the parcel that holds its result. */
  bytes?: number;
};

/** What a worker says every second. `dead` are claims of other workers on its machine, whose processes it knows are gone. */
export type Beat = { worker: Worker; claims: Claim[]; dead: string[] };

/** The host's ruling on a claim. `drop` ends the run, if there is one, and forgets it with its result. */
export type Ruling = {
  claim: string;
  do: 'run' | 'stop' | 'drop';
  /** Mail that follows the first `after` items. */
  mail?: { after: number; items: number; text: string };
};

/** The answer to a beat. Both say all that there is to say, so losing either loses nothing. */
export type Answer = { rulings: Ruling[]; missing: string[] };

/** The host's end of Redis. What it hands over has been checked for its shape and size, and is still only a claim. */
export type Workers = {
  listen(onBeat: (beat: Beat) => void): void;
  /** Whether a beat would be heard now. */
  connected(): boolean;
  answer(worker: string, answer: Answer): void;
  /** Serves a run's parcel until `close`. `queue` offers the run to a label's workers, and is safe to repeat. */
  offer(label: string, order: Order, parcel: string): { queue(): void; close(): void };
  /** Saves a result's parcel as `file`. It keeps trying until the signal aborts. */
  collect(from: { worker: string; claim: string; bytes: number }, file: string, signal: AbortSignal): Promise<void>;
  close(): Promise<void>;
};

/** A run's private workspace and stage on a worker. */
export type Visit = {
  view: View;
  /** Packs the outcome with what the job changed. Rejects when it is too much. */
  pack(file: string, outcome: Outcome): Promise<void>;
};

/** How a worker turns a parcel into a stage, and back. */
export type Visits = {
  /** `folder` keeps the job's context from one visit to the next. */
  open(folder: string, order: Pick<Order, 'job' | 'places'>, parcel: string): Promise<Visit>;
  /** Removes the job's files, and leaves its context. */
  clear(folder: string): Promise<void>;
  /** Removes the folder, whatever a job left in it. */
  remove(folder: string): Promise<void>;
  /** Packs an outcome with no files. */
  packBare(file: string, outcome: Outcome): Promise<void>;
};
