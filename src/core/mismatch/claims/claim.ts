/** The kinds of action that prose can claim. */
export const CLAIM_KINDS = ['spawn', 'write_files', 'message', 'schedule', 'cancel'] as const;
export type ClaimKind = (typeof CLAIM_KINDS)[number];

/** What the runtime has on record, against which reports of earlier deeds are checked. */
export type Known = {
  /** One that `isAnothers` can be reported on, but is not among those that the speaker started. */
  jobs: readonly { id: string; state: 'running' | 'done' | 'failed' | 'stopped'; task?: string; isAnothers?: true }[];
  /** Paths really written earlier, by this agent or its jobs. */
  files?: readonly string[];
  /** `next` is the local time of the next run, as `YYYY-MM-DD HH:MM`. */
  schedules?: readonly { id: string; task?: string; next?: string }[];
  /** Ids and names of the agents really messaged earlier. */
  messaged?: readonly string[];
  /** Ids and names of the other agents. */
  agents?: readonly string[];
};

/** What is said to be done; finer than a kind, because different things back each. */
export type Deed =
  | ClaimKind
  | 'restart' // a spawn that the old job cannot back
  | 'edit' // "I'll fix that": a write, unless another action is the means
  | 'instruct' // "I'll ask the reviewer to look": a message or a spawn
  | 'follow_up'; // "I'll tell you when it ends": something must wake the speaker

/** "I'll save it", "I'm saving it", "I saved it", and "it is saved", which does not say who did or when. */
export type Tense = 'future' | 'ongoing' | 'past' | 'state';

/** A clause as the grammar of its language reads it. */
export type Reading = {
  clause: string;
  tense: Tense;
  /** Whether it dates the deed to this turn ("just now"), to a past one ("this morning"), or to either. */
  dated: 'now' | 'earlier' | 'already' | undefined;
  /** Whether the grammar alone shows that it claims nothing: it is denied, asked, conditional or habitual. */
  isHedged: boolean;
  /** Whether it promises news at no set time. */
  isFollowUp: boolean;
  /** All that the classifier is told of it. */
  features: string[];
};

/** A clause in its place in a reply. */
export type Said = Reading & {
  language: 'en' | 'ja';
  /** Its sentence as it was written, and the known jobs and agents that this names. */
  sentence: string;
  names: string[];
  /** The list, and the item of it, that the clause stands in. */
  place?: { list: object; item: number };
  /** The first words of each item of the list that it leads in. */
  listed: string[];
};

/** A clause that is taken to commit the speaker to a deed, `count` times. */
export type Claim = Said & { kind: ClaimKind; deed: Deed; count: number };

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
