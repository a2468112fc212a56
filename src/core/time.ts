export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

// Building a formatter takes a thousand times as long as using one.
const formats = new Map<string, Intl.DateTimeFormat>();

/** A moment as a calendar and a clock in that zone show it: `YYYY-MM-DD`, `HH:MM` and the day's English name. */
export function local(at: number, timeZone: string): { day: string; clock: string; weekday: string } {
  let format = formats.get(timeZone);
  if (!format) {
    const two = '2-digit';
    const fields = { year: 'numeric', month: two, day: two, hour: two, minute: two, weekday: 'short' } as const;
    format = new Intl.DateTimeFormat('en-US', { timeZone, hourCycle: 'h23', ...fields });
    formats.set(timeZone, format);
  }
  const part = Object.fromEntries(format.formatToParts(at).map(({ type, value }) => [type, value]));
  return {
    day: `${part.year}-${part.month}-${part.day}`,
    clock: `${part.hour}:${part.minute}`,
    weekday: `${part.weekday}`,
  };
}
