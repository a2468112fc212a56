/** Something for the overseer to look into. `who` is an agent, or a job for the last two kinds. */
export type Trouble = {
  kind: 'unbacked' | 'corrections' | 'unreadable' | 'turn-failed' | 'job-failed' | 'stall';
  who: string;
  detail: string;
  at: number;
};
