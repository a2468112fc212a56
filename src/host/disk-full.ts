/** Whether an error comes of a full disk. It is told by its code, never its message, which may quote a name that an agent chose. */
export const isDiskFull = (error: unknown): boolean =>
  error instanceof Error &&
  (('code' in error && (error.code === 'ENOSPC' || error.code === 'EDQUOT')) || isDiskFull(error.cause));
