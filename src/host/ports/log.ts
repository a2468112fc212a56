type Line = (fields: Record<string, unknown>, message: string) => void;

/** The structured log. Secrets are filtered out of whatever is written to it. */
export type Log = { debug: Line; info: Line; warn: Line; error: Line };
