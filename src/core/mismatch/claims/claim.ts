/** The kinds of action that prose can claim. */
export const CLAIM_KINDS = ['spawn', 'write_files', 'message', 'schedule', 'cancel'] as const;
export type ClaimKind = (typeof CLAIM_KINDS)[number];

/** What the runtime has on record, against which reports of earlier deeds are checked. */
export type Known = {
  jobs: readonly { id: string; state: 'running' | 'done' | 'failed' | 'stopped'; task?: string }[];
  /** Paths really written earlier, by this agent or its jobs. */
  files?: readonly string[];
  /** `next` is the local time of the next run, as `YYYY-MM-DD HH:MM`. */
  schedules?: readonly { id: string; task?: string; next?: string }[];
  /** Ids and names of the agents really messaged earlier. */
  messaged?: readonly string[];
  /** Ids and names of the other agents. */
  agents?: readonly string[];
};

/** What a verb says is done; finer than a kind, because different things back each. */
export type Deed =
  | 'spawn'
  | 'restart' // a spawn that the old job cannot back
  | 'retry' // "I gave it another go": a restart, if a job has failed
  | 'write'
  | 'edit' // "I'll fix that": a write, unless another action is the means
  | 'message'
  | 'instruct' // "I'll ask the reviewer to look": a message or a spawn
  | 'schedule'
  | 'follow_up' // "I'll tell you when it ends": something must wake the speaker
  | 'cancel'
  | 'halt'; // "I dropped the search": a cancel, if such a job is running

/** "I'll save it", "I'm saving it", "I saved it", and "it is saved", which does not say who did or when. */
export type Tense = 'future' | 'ongoing' | 'past' | 'state';

/** A clause in which the speaker commits to a deed. */
export type Claim = {
  deed: Deed;
  tense: Tense;
  clause: string;
  /** How many it speaks of; 1 when it does not say. */
  count: number;
  /** Whether it dates the deed to this turn ("just now"), to a past one ("this morning"), or to either. */
  dated: 'now' | 'earlier' | 'already' | undefined;
  /** Set when the verb was not understood, so that any action may be the one meant. */
  isGuess?: true;
};

/** What a heading or lead-in makes of the lines under it. */
export type Section =
  | 'plain'
  | 'deeds' // "Doing now:", so that a bare "cancel etl" is a claim
  | 'plans' // "Next steps:", so that only a past tense or a stated subject is
  | 'hearsay'; // "If you approve:", "The job reports:", so that nothing is

/** Stands for a quotation or a piece of code, whose words are not the speaker's. */
export const QUOTE = '§';
/** Stands for the id of a known job. */
export const JOB = '¤';
/** Stands for the id or name of a known agent. */
export const AGENT = '¶';
