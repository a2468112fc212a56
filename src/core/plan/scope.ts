/** A place in the workspace or in a shared folder. */
export type Target = {
  /** As agents write it, tidied: relative to the workspace (`.` is its root) or absolute, with no trailing slash. */
  path: string;
  /** The real absolute place, spelt one way: links resolved, NFC, and lower case where the volume ignores case. */
  key: string;
  kind: 'file' | 'folder';
  /** For an output file that another job names too: the path under which this job's copy is published. */
  publishAs?: string;
};

export type Sheet = { id: string; tab?: string };

/** Everything that a job may touch. */
export type Scope = {
  writes: Target[];
  edits: Target[];
  scans: Target[];
  resources: string[];
  sheets: Sheet[];
  network: boolean;
  repo?: Target;
  /** The label of the workers that run it; absent on the host. */
  on?: string;
};

/** A target that nobody declared; `at` is where it was found, as `file:line`. */
export type Finding = { at: string } & (
  | { kind: 'write' | 'edit'; target: Target }
  /** A write path outside the workspace and the shared folders. It is shown and never granted. */
  | { kind: 'outside'; path: string }
  | { kind: 'sheet'; sheet: Sheet }
  | { kind: 'resource'; name: string }
  /** A script that could not be read, or a write whose path is only known at run time. */
  | { kind: 'unknown'; what: string; why: 'missing' | 'unreadable' | 'too-large' | 'too-deep' | 'computed' }
);

/** One job's declared places, resolved, and what its prompt, soul and scripts reach besides. */
export type Survey =
  | { ok: true; writes: Target[]; edits: Target[]; scans: Target[]; repo?: Target; found: Finding[] }
  | { ok: false; reason: string };

/** Whether `inner` is the place `outer` or lies below it. */
export function contains(outer: Pick<Target, 'key'>, inner: Pick<Target, 'key'>): boolean {
  return (
    inner.key.startsWith(outer.key) && (inner.key.length === outer.key.length || inner.key[outer.key.length] === '/')
  );
}

/** A target as people read it: a folder ends in a slash. */
export const shown = (target: Target): string => (target.kind === 'folder' ? `${target.path}/` : target.path);
