export type Failure = {
  kind:
    | 'usage-limit'
    | 'overloaded'
    /** A bad or missing key or login, or an account with no credit. */
    | 'credentials'
    | 'context-too-long'
    /** The run reached its dollar cap. */
    | 'budget'
    /** The runtime ended it. */
    | 'aborted'
    | 'crashed';
  detail: string;
  /** When a usage limit lifts, in epoch milliseconds. */
  resetsAt?: number;
};

/** What one turn or run used, and no earlier one. `usd` is absent when it is not known. */
export type Usage = { usd?: number; contextTokens: number };

/** A model run that gave a reply. `denied` are the tools that the CLI refused to run. */
export type Succeeded = { ok: true; text: string; denied: string[]; usage: Usage };

export type Failed = { ok: false; failure: Failure; usage: Usage };

/** How a model run ended. A failure is a value. */
export type Outcome = Succeeded | Failed;
