import { pino } from 'pino';
import type { Log } from './ports/log.ts';
import type { Redact } from './secrets.ts';

/** One JSON object a line on standard output, through the outbound filter. */
export function createLog(level: string, redact: Redact): Log {
  return pino({
    level,
    base: undefined,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label) => ({ level: label }) },
    hooks: { streamWrite: redact },
  });
}
