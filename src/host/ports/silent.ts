import type { Log } from './log.ts';

/** The log of a command that reports in its own words. */
export const silent: Log = { debug() {}, info() {}, warn() {}, error() {} };
