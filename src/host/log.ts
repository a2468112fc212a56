import { destination, pino } from 'pino';
import type { Log } from './ports/log.ts';
import type { Redact } from './secrets.ts';

/** Lines that nobody is reading wait in memory up to this size, and later ones are dropped. */
const BACKLOG = 4 * 2 ** 20;

/** One JSON object a line on standard output, through the outbound filter. A log that can't be written stops nothing. */
export function createLog(level: string, redact: Redact): Log {
  return pino(
    {
      level,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      hooks: { streamWrite: redact },
    },
    destination({ sync: false, maxLength: BACKLOG }).on('error', () => {}),
  );
}
