import type { Refusal } from '../job/verdict.ts';

export type FileOrder = { op: 'write' | 'append'; path: string; content: string };

/** One version of one file: the `key` of its place and the hash of its bytes. */
export type FileVersion = { key: string; hash: string };

export type FileResult = { op: FileOrder['op']; path: string } &
  /** `before` is the hash of what was there, if anything was. */
  (
    | { outcome: 'done'; version: FileVersion; before?: string }
    /** A different file is there, and the agent may not replace it unasked. */
    | { outcome: 'exists'; version: FileVersion }
    | { outcome: 'refused'; why: Refusal }
  );

/** A file's text or a folder's listing, cut to size with a line that says so; or why it can't be read. */
export type Reading = { path: string } & ({ text: string } | { error: string });

/** A file on its way to people: `file` is the absolute path of a copy that only the runtime can change. */
export type Enclosure = { path: string } & ({ file: string; bytes: number } | { error: string });
