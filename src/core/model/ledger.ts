/** One day's spending, in the owner's time zone. */
export type Spending = {
  usd: number;
  /** Runs whose cost is not known, and so not in `usd`. */
  unknownRuns: number;
  /** Jobs count under their soul. */
  byAgent: ReadonlyMap<string, number>;
  byJob: ReadonlyMap<string, number>;
  /** What the owner has added to the cap. */
  extra: number;
  /** Whether the card about the cap in force has been posted. */
  asked: boolean;
};

/** A backend that can't be used: before `until`, or with none, until a person acts. */
export type Outage = { cause: 'usage-limit' | 'overloaded' | 'credentials'; until?: number; strikes: number };
