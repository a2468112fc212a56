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
} & (
  | { purpose: 'prompt'; prompt: string; origin: Address; relayed: boolean }
  /** These two come from the settings. */
  | { purpose: 'heartbeat' | 'digest' }
);

/** When an ISO time or a cron expression is next due. */
export type Occurrence = { ok: true; next: number; recurring: boolean } | { ok: false; reason: string };

/** What has happened since the last digest. */
export type Tally = { ended: number; verified: number; usd: number; heldPings: number };
