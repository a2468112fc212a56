import type { Deed } from '../conversation/deed.ts';
import type { Decision } from '../decision.ts';
import type { Failed } from '../model/outcome.ts';
import { type Actions, declared } from '../reply/actions.ts';
import type { Activity } from './oversight.ts';

type Run = Omit<Activity, 'at' | 'declared' | 'deeds'> & { actions?: Actions; deeds?: Deed[] };

/** Logs a model run for `/trace` and the overseer. A `first` reply is one that answers no correction. */
export function logRun(d: Decision, agent: string, { actions = {}, deeds = [], ...run }: Run, first: boolean): void {
  const activity = { ...run, at: d.now, declared: declared(actions), deeds };
  d.record({ type: 'activity.logged', agent, activity, first });
}

/** Logs a model run that gave no reply. */
export function logFailure(d: Decision, agent: string, raw: string, outcome: Failed, job?: string): void {
  const fault = { kind: 'failure' as const, failure: outcome.failure };
  logRun(d, agent, { raw, job, contextTokens: outcome.usage.contextTokens, fault }, false);
}
