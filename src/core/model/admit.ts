import type { Cause } from '../conversation/conversation.ts';
import { nextTurn } from '../conversation/inbox.ts';
import type { Decision } from '../decision.ts';
import { end } from '../job/end.ts';
import { runningJobs } from '../job/find.ts';
import type { Job, Wait } from '../job/job.ts';
import { lineUp } from '../job/line.ts';
import { mayWork } from '../lifecycle/link.ts';
import { hasTurnsLeft } from '../oversight/chain.ts';
import type { State } from '../state.ts';
import { workerWait } from '../worker/place.ts';
import { allowance, atCap, CENT, leftForJob, offerMore } from './budget.ts';
import { isAvailable } from './outage.ts';

/** Turns of Brains and the overseer at one time. Each is a process of over 100 MiB. */
const TURNS = 8;
const REPLAYS = 2;

/** Starts every model run that the limits allow. No run starts anywhere else. */
export function admit(d: Decision): void {
  if (!mayWork(d.state, d.now)) return;
  admitTurns(d);
  admitJobs(d);
  admitReplays(d);
}

/** At the daily cap the owner can still chat; whatever runs by itself waits. */
function isAffordable(d: Decision, cause?: Cause): boolean {
  if ((cause?.by === 'owner' && !cause.relayed) || !atCap(d.state, d.now)) return true;
  offerMore(d);
  return false;
}

function admitTurns(d: Decision): void {
  let running = [...d.state.conversations.values()].filter(({ turn }) => turn?.run).length;
  for (const [key, conversation] of d.state.conversations) {
    const { agent, turn, inbox } = conversation;
    if (running >= TURNS) return;
    if (turn ? turn.run || turn.reply : !inbox.some(({ cause }) => cause)) continue;
    if (!isAvailable(d.state, agent, d.now)) continue;

    const next = turn ? undefined : nextTurn(inbox, (cause) => hasTurnsLeft(d, cause, agent) && isAffordable(d, cause));
    if (next) d.record({ type: 'turn.opened', conversation: key, ...next });
    // An open turn is always finished, or the owner's messages would wait behind it.
    else if (!turn) continue;

    const { cause, items } = d.state.conversations.get(key)?.turn ?? {};
    d.record({ type: 'turn.started', conversation: key, run: { id: d.id('run'), startedAt: d.now } });
    const answersOwner = items?.some(({ from }) => from.kind === 'owner');
    if (cause && !answersOwner) d.record({ type: 'chain.used', chain: cause.chain, relayed: cause.relayed === true });
    running++;
  }
}

/** Whether one more job may run. */
export const hasSlot = (state: State): boolean => runningJobs(state).length < state.settings.limits.jobs;

/** Which limit keeps a job from starting when nothing else is in its way. */
export function limitOn(state: State, job: Job, now: number): Wait | undefined {
  const away = workerWait(state, job);
  if (away) return away;
  if (!isAvailable(state, job.soul, now, job.scope.on)) return { for: 'model' };
  if (!hasSlot(state)) return { for: 'slot' };
  return allowance(state, job, now) === undefined ? { for: 'budget' } : undefined;
}

function admitJobs(d: Decision): void {
  for (const { job, wait } of lineUp(d.state).jobs) {
    if (wait) continue;
    if (leftForJob(d.state, job) < CENT) {
      end(d, job.id, { as: 'failed', why: 'budget' });
      // Its locks are free now, which changes the line.
      return admitJobs(d);
    }
    const limit = limitOn(d.state, job, d.now);
    if (limit?.for === 'slot') return;
    if (limit?.for === 'budget' && atCap(d.state, d.now)) offerMore(d);
    if (limit) continue;
    const usd = allowance(d.state, job, d.now);
    d.record({
      type: 'job.started',
      job: job.id,
      run: { id: d.id('run'), startedAt: d.now, budgetUsd: usd === Infinity ? undefined : usd },
    });
  }
}

function admitReplays(d: Decision): void {
  const all = [...d.state.patches.values()].flatMap(({ id, replays }) =>
    replays.map((replay) => ({ patch: id, replay })),
  );
  const free = REPLAYS - all.filter(({ replay }) => replay.state === 'running').length;
  const ready = all.filter(({ replay }) => replay.state === 'queued' && isAvailable(d.state, replay.agent, d.now));
  for (const { patch, replay } of ready.slice(0, Math.max(0, free))) {
    if (isAffordable(d)) d.record({ type: 'replay.moved', patch, replay: replay.id, to: 'running' });
  }
}
