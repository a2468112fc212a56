const MIB = 1024 ** 2;
const GIB = 1024 ** 3;

/** The sizes past which the workspace refuses. docs/files.md states them. */
export const LIMITS = {
  /** Files copied in for `edits`, and files that one publication adds or changes. */
  files: 200_000,
  /** The bytes of those files together. */
  bytes: 20 * GIB,
  fileBytes: 8 * GIB,
  /** Entries linked into a stage, after which further subfolders are linked whole and take no new files. */
  links: 50_000,
  readBytes: 64 * 1024,
  memoryBytes: 256 * 1024,
  listedEntries: 500,
  enclosureBytes: 10 * MIB,
};

/** Throws, naming the limits, when `what` is too many files or too many bytes. */
export function checkSize(what: string, files: number, bytes: number): void {
  if (files <= LIMITS.files && bytes <= LIMITS.bytes) return;
  const limit = files > LIMITS.files ? `${LIMITS.files.toLocaleString('en')} files` : `${LIMITS.bytes / GIB} GiB`;
  throw new Error(`${what} come to more than ${limit}, the limit for one job. Give the job a smaller part.`);
}
