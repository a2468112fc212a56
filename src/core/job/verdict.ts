/** Why the runtime would not write a file. */
export type Refusal = 'outside-scope' | 'git' | 'not-regular' | 'encoding' | 'too-large' | 'unwritable';

export type FileStatus =
  /** Removed under `edits`, with the old version kept. */
  | 'deleted'
  /** Claimed, and not there. */
  | 'missing'
  /** Claimed, with no bytes. */
  | 'empty'
  /** Claimed, and the job did not change it. */
  | 'unchanged'
  /** Written or appended to by the job, and not published: see `why`. */
  | 'refused'
  /** Deleted by the job, and left in place because the real file had changed meanwhile. */
  | 'kept'
  | 'verified'
  | 'appended'
  /** Published, though the job did not claim it. */
  | 'unclaimed';

export type FileVerdict = {
  path: string;
  status: FileStatus;
  /** Whether the job named it in `outputs` or `append_files`. */
  claimed: boolean;
  bytes?: number;
  /** Where it went instead of `path`. */
  savedAs?: string;
  /** Set when `path` held someone else's version, so that both were kept. */
  clash?: true;
  why?: Refusal;
};

/** An attempt on a file that was not the job's. It had no effect. */
export type Trespass = { path: string; tried: 'delete' | 'overwrite' };

/** A `repo` job's work, as it came back. */
export type Branch = {
  name: string;
  commit: string;
  /** The checked-out branch that it would be merged into. */
  into: string;
  /** Deletions first; at most `LISTED`. */
  changes: { path: string; change: 'deleted' | 'added' | 'modified'; added: number; removed: number }[];
  changeCount: number;
  /** The absolute path of the patch. */
  patchFile: string;
};

/** The most entries that a verdict lists; the counts cover the rest. */
export const LISTED = 200;

/** What the runtime found when it compared a job's stage, declaration and claims. */
export type Verdict = {
  /** In the order of `FileStatus`, so deletions and failed claims come first; at most `LISTED`. */
  files: FileVerdict[];
  counts: Partial<Record<FileStatus, number>>;
  /** Claims that were missing, empty, unchanged or refused. */
  failedClaims: number;
  /** At most `LISTED`. */
  trespasses: Trespass[];
  trespassCount: number;
  /** Absent when a `repo` job changed nothing. */
  branch?: Branch;
};

/** What an undo did: `skipped` files have been changed since, and are left as they are. */
export type Undone = { restored: string[]; removed: string[]; skipped: string[] };

export type CheckResult = { state: 'passed' | 'failed'; output: string } | { state: 'not-set' | 'no-sandbox' };

export type MergeResult =
  | { state: 'merged'; commit: string }
  | { state: 'conflict'; paths: string[] }
  /** The merge would touch the owner's uncommitted work. */
  | { state: 'dirty'; paths: string[] }
  | { state: 'failed'; reason: string };

/** Whether the job's version of a file reached the workspace. */
export const isPublished = ({ status }: FileVerdict): boolean =>
  status === 'verified' || status === 'unclaimed' || status === 'appended';
