import { Cron } from 'croner';
import type { Occurrence } from '../core/schedule/schedule.ts';
import { MINUTE } from '../core/time.ts';

const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?))? ?(Z|[+-]\d\d:?\d\d)?$/i;

/** A time that passed while the model was writing it is still meant. */
const GRACE = 2 * MINUTE;

/** When an ISO time or a cron expression is next due after a moment. A time with no offset is in `timeZone`. */
export function occurrence(when: string, after: number, timeZone: string): Occurrence {
  const iso = ISO.exec(when.trim());
  try {
    if (iso) {
      const [, day, clock = '00:00', offset] = iso;
      const time = `${day}T${clock}`;
      const next = offset
        ? Date.parse(time + offset.toUpperCase())
        : new Cron(time, { timezone: timeZone }).getOnce()?.getTime();
      if (!next || new Date(`${day}T00:00Z`).toISOString().slice(0, 10) !== day)
        throw new RangeError('there is no such time');
      return next < after - GRACE
        ? { ok: false, reason: `${when} is in the past.` }
        : { ok: true, next, recurring: false };
    }
    if (when.includes(':')) throw new RangeError('a time needs its date, as in 2030-01-31T09:00');
    const next = new Cron(when, { timezone: timeZone }).nextRun(new Date(after));
    return next ? { ok: true, next: next.getTime(), recurring: true } : { ok: false, reason: `"${when}" never comes.` };
  } catch (error) {
    return {
      ok: false,
      reason: `"${when}" is neither an ISO time nor a cron expression (${error instanceof Error ? error.message : ''}).`,
    };
  }
}
