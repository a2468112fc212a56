type Line = (fields: Record<string, unknown>, message: string) => void;

/** The structured log. Secrets are filtered out of whatever is written to it. */
export type Log = { debug: Line; info: Line; warn: Line; error: Line };

/** The log of a command that reports in its own words. */
export const silent: Log = { debug() {}, info() {}, warn() {}, error() {} };
