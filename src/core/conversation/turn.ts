import type { Decision } from '../decision.ts';
import type { InputOf } from '../input.ts';
import type { ClaimKind } from '../mismatch/claims/detect.ts';
import { knownTo, review } from '../mismatch/review.ts';
import { charge } from '../model/budget.ts';
import { noteOutcome } from '../model/outage.ts';
import type { Succeeded } from '../model/outcome.ts';
import { logFailure, logRun } from '../oversight/activity.ts';
import { draft } from '../plan/draft.ts';
import { type Address, keyOf } from '../post/room.ts';
import { remembered } from '../prompts/items.ts';
import type { ActionName, Actions } from '../reply/actions.ts';
import { roleOf } from '../roster.ts';
import { clip } from '../text.ts';
import { answer } from './answer.ts';
import type { Turn } from './conversation.ts';
import { refused } from './deed.ts';
import { mishap } from './halt.ts';
import { needsLegwork, NO_LEGWORK } from './legwork.ts';

/** What an answer to a message from before a stop may still do. */
const HARMLESS: ActionName[] = ['cancel', 'none'];

/** A model run of a Brain or the overseer has ended. */
export function replied(d: Decision, { conversation: key, agent, run: raw, outcome }: InputOf<'replied'>): void {
  charge(d, agent, outcome.usage);
  const conversation = d.state.conversations.get(key);
  const turn = conversation?.turn;
  if (!conversation || turn?.run?.id !== raw) return;
  if (noteOutcome(d, agent, outcome)) return d.record({ type: 'turn.deferred', conversation: key, mishap: false });
  if (outcome.ok) return takeReply(d, conversation, turn, raw, outcome);
  logFailure(d, agent, raw, outcome);
  d.record({ type: 'conversation.rotated', conversation: key });
  mishap(d, conversation, 'failed', outcome.failure.detail);
}

/** Reviews a reply, and either sends it back or accepts it. */
function takeReply(d: Decision, address: Address, turn: Turn, raw: string, { text, usage }: Succeeded): void {
  const { agent } = address;
  const conversation = keyOf(address);
  const { contextTokens } = usage;
  const known = knownTo(d.state, agent);
  const earlier = turn.rejected.map(({ objection }) => objection);
  const { again, ...reply } = review(text, roleOf(d.state.settings, agent), known, earlier);
  const { objection } = reply;
  if (again && objection) {
    const first = earlier.length === 0;
    const forReplay = first && { known, heard: clip(remembered(turn.items.filter(({ cause }) => cause)), 600) };
    logRun(d, agent, { raw, contextTokens, actions: reply.actions, fault: objection, ...forReplay }, first);
    return d.record({ type: 'reply.rejected', conversation, rejection: { text: clip(text, 20_000), objection } });
  }
  const { actions, barred } = permitted(turn, reply.actions);
  const drafted = actions.spawn && draft(d.state, actions);
  const accepted = { ...reply, actions, raw, at: d.now, contextTokens, drafted, barred };
  d.record({ type: 'reply.accepted', conversation, reply: accepted });
  if (!needsLegwork(actions)) answer(d, conversation, NO_LEGWORK);
}

/** Splits off the actions that this turn may not take. */
function permitted({ cause, items }: Turn, all: Actions) {
  const only = items.find((item) => item.only)?.only;
  const kindOf = (name: ActionName) => (name === 'append_files' ? 'write_files' : name) as ClaimKind;
  const barring = (name: ActionName) => {
    if (cause.halted && !HARMLESS.includes(name))
      return 'The owner said stop after the message that you were answering.';
    if (only && name !== 'none' && !only.includes(kindOf(name))) return 'Only the missing actions were asked for.';
    return undefined;
  };
  const names = Object.keys(all) as ActionName[];
  return {
    actions: Object.fromEntries(names.filter((name) => !barring(name)).map((name) => [name, all[name]])) as Actions,
    barred: names.flatMap((name) => {
      const reason = barring(name);
      return reason === undefined ? [] : [refused(name, reason)];
    }),
  };
}
