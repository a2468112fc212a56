import type { Cause } from '../conversation/conversation.ts';
import type { JobEnd } from '../job/job.ts';
import type { Address } from '../post/room.ts';
import type { Finding, Scope } from './scope.ts';

/** One entry of a `spawn`, with its final id and its soul's defaults. */
export type Draft = {
  id: string;
  /** The id that was asked for, where it had to get a suffix. */
  asked?: string;
  prompt: string;
  soul: string;
  writes: string[];
  edits: string[];
  scans: string[];
  resources: string[];
  network: boolean;
  after: string[];
  repo?: string;
  on?: string;
};

export type Drafted = { ok: true; drafts: Draft[] } | { ok: false; reason: string; limit?: 'depth' | 'treeJobs' };

/** One job in an inventory. `scope` includes what was found and can be granted. */
export type Row = { id: string; task: string; scope: Scope; after: string[]; found: Finding[] };

/** Two or more jobs that meet at `what`, and what Banto does about it. */
export type Overlap = { what: string; jobs: string[] } &
  /** They name one output file; each but the first is published under another name. */
  (
    | { kind: 'same-file'; places: string[] }
    /** They run in turn. */
    | { kind: 'edits' | 'resource' | 'sheet' }
    /** They add files to one folder, which is no conflict. */
    | { kind: 'same-folder' }
    /** Each has its own clone of one repository, so they can only conflict when the second is merged. */
    | { kind: 'same-repo' }
    /** The first job, with any that are `alsoScanning`, looks through a place where the others write. Their files are protected. */
    | { kind: 'scan'; alsoScanning?: string[] }
  );

/** Whether Banto had to do something about an overlap. */
export const isConflict = ({ kind }: Overlap): boolean => kind !== 'same-folder' && kind !== 'same-repo';

/** Why a plan needs an owner's yes. */
export type Ask =
  | 'several'
  | 'beside-live'
  | 'edits'
  | 'repo'
  | 'network'
  | 'resource'
  | 'outside'
  | 'found'
  | 'relayed'
  | 'wider';

/** What a plan would touch, beside what is already live. */
export type Inventory = {
  rows: Row[];
  live: Row[];
  shared: string[];
  /** Conflicts first. */
  overlaps: Overlap[];
  asks: Ask[];
  /** Without a sandbox, jobs have file tools only and no shell. */
  sandboxed: boolean;
};

/** The jobs of one `spawn`. It lasts until they have all ended. */
export type Plan = {
  id: string;
  origin: Address;
  cause: Cause;
  /** The job that spawned it, if it was not a Brain. */
  parent?: string;
  jobs: string[];
  /** Kept until it starts, to take the inventory again. */
  drafts: Draft[];
  startedAt?: number;
  results: JobEnd[];
};

/** A scope that an owner approved for later plans too. */
export type Grant = { id: string; by: string; until: number; jobs: number; scopes: Scope[]; outside: string[] };
