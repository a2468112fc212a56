/** What a label may be. It names a queue, and is shown to people. */
export const LABEL = /^[a-z\d][a-z\d_-]{0,31}$/;

/** The most that travels with one run, each way. docs/workers.md states it. */
export const TRAVEL = { files: 20_000, bytes: 512 * 2 ** 20, reportBytes: 4 * 2 ** 20 };

/** The most that a parcel can come to, with a header for each file. */
export const PARCEL_BYTES = TRAVEL.bytes + TRAVEL.reportBytes + TRAVEL.files * 4096;

/** A `banto worker` process. `name` is its machine's, and `slots` is how many jobs it runs at once. */
export type Worker = { id: string; label: string; name: string; slots: number; sandboxed: boolean };

/** The one worker that was allowed to start a run, and the claim under which it may. */
export type Taker = { worker: string; name: string; claim: string };

/** Exclusive resources that a run which was given up on may still be using. */
export type Doubt = Taker & { job: string; resources: string[] };
