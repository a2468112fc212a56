import { DAY, HOUR, MINUTE } from '../../src/core/time.ts';

const LONGEST = 7 * DAY;
const NUMBER = String.raw`(\d+(?:\.\d+)?)`;
const DURATION = new RegExp(
  `^(?:${NUMBER}(?:d|days?|日間?))?(?:${NUMBER}(?:h|hrs?|hours?|時間)(半)?)?(?:${NUMBER}(?:m|mins?|minutes?|分間?|$))?(?:${NUMBER}(?:s|secs?|seconds?|秒間?))?$`,
);

/** The milliseconds in `30m`, `1h30m`, `2時間` or `90` (minutes); 0 for `off`; nothing if it is none of these or too long. */
export function parseDuration(typed: string): number | undefined {
  const text = typed
    .normalize('NFKC')
    .toLowerCase()
    .trim()
    .replace(/(?<!\d) | (?!\d)/g, '');
  if (/^(off|オフ|返却|解除)$/.test(text)) return 0;
  const match = text && text.length <= 40 && DURATION.exec(text);
  if (!match) return undefined;
  const [, days = 0, hours = 0, half, minutes = 0, seconds = 0] = match;
  const ms = +days * DAY + (+hours + (half ? 0.5 : 0)) * HOUR + +minutes * MINUTE + +seconds * 1000;
  return ms <= LONGEST ? Math.ceil(ms) : undefined;
}
