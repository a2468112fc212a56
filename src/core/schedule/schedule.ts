import type { Address } from '../post/room.ts';

export type Schedule = {
  id: string;
  /** An ISO time or a cron expression. */
  when: string;
  recurring: boolean;
  /** Absent while it is being worked out. */
  next?: number;
  /** Paused after runs that were blocked, until `/retry`. */
  paused?: true;
  blockedRuns: number;
  /** The owner has been told that it is due, and that its last run is waiting for their answer. */
  held?: true;
  /** The request whose turn budget its next run uses, if it comes `before` that time. */
  budget?: { chain: string; before?: number };
} & (
  | { purpose: 'prompt'; prompt: string; origin: Address; relayed: boolean }
  /** These two come from the settings. */
  | { purpose: 'heartbeat' | 'digest' }
);

/** When an ISO time or a cron expression is next due. */
export type Occurrence = { ok: true; next: number; recurring: boolean } | { ok: false; reason: string };

/** What has happened since the last digest. */
export type Tally = {
  ended: number;
  verified: number;
  usd: number;
  /** The posts whose pings were held back. */
  held: string[];
  /** When the last digest was made, and how many runs of unknown cost that day had had by then. */
  since?: { at: number; day: string; unknownRuns: number };
};

/** Whether a cron expression is for hours that somebody chose, as `30 6 * * *` is and `0 * * * *` is not. */
export const namesItsHour = (cron: string): boolean => /^[\d,]+$/.test(hourOf(cron.trim().split(/\s+/)));

const hourOf = (fields: string[]): string => fields[fields.length > 5 ? 2 : 1] ?? '';
