import type { Decision } from '../decision.ts';
import type { InputOf } from '../input.ts';
import type { ClaimKind } from '../mismatch/claims/detect.ts';
import { knownTo, review } from '../mismatch/review.ts';
import { charge } from '../model/budget.ts';
import { noteOutcome } from '../model/outage.ts';
import type { Failure } from '../model/outcome.ts';
import { draft } from '../plan/draft.ts';
import { keyOf } from '../post/room.ts';
import { remembered } from '../prompts/items.ts';
import { type ActionName, type Actions, declared } from '../reply/actions.ts';
import { roleOf } from '../roster.ts';
import { clip } from '../text.ts';
import { answer, NO_LEGWORK } from './answer.ts';
import type { Conversation, Turn } from './conversation.ts';
import { refused } from './deed.ts';
import { mishap } from './halt.ts';

/** Actions that need the host to read or write before the reply can be answered for. */
const LEGWORK: ActionName[] = [
  'spawn',
  'write_files',
  'append_files',
  'read_files',
  'send_files',
  'schedule',
  'inspect',
  'patch_soul',
];

/** What an answer to a message from before a stop may still do. */
const HARMLESS: ActionName[] = ['cancel', 'none'];

/** A model run of a Brain or the overseer has ended. */
export function replied(d: Decision, { conversation: key, agent, run: raw, outcome }: InputOf<'replied'>): void {
  const { contextTokens } = outcome.usage;
  charge(d, agent, outcome.usage);
  const conversation = d.state.conversations.get(key);
  const turn = conversation?.turn;
  if (!conversation || turn?.run?.id !== raw) return;
  if (noteOutcome(d, agent, outcome)) return d.record({ type: 'turn.deferred', conversation: key, mishap: false });
  if (!outcome.ok) return failed(d, conversation, raw, outcome.failure, contextTokens);

  const known = knownTo(d.state, agent);
  const speaker = roleOf(d.state.settings, agent);
  const { again, ...reply } = review(
    outcome.text,
    speaker,
    known,
    turn.rejected.map(({ objection }) => objection),
  );
  if (again && reply.objection) {
    const first = turn.rejected.length === 0;
    const activity = {
      at: d.now,
      raw,
      contextTokens,
      declared: declared(reply.actions),
      deeds: [],
      fault: reply.objection,
      ...(first && { known, heard: clip(remembered(turn.items.filter(({ cause }) => cause)), 600) }),
    };
    d.record({ type: 'activity.logged', agent, activity, first });
    return d.record({
      type: 'reply.rejected',
      conversation: key,
      rejection: { text: clip(outcome.text, 20_000), objection: reply.objection },
    });
  }

  const { actions, barred } = permitted(turn, reply.actions);
  const drafted = actions.spawn && draft(d.state, actions.spawn);
  d.record({
    type: 'reply.accepted',
    conversation: key,
    reply: { ...reply, actions, raw, at: d.now, contextTokens, drafted, barred },
  });
  if (!LEGWORK.some((name) => actions[name])) answer(d, key, NO_LEGWORK);
}

function failed(d: Decision, conversation: Conversation, raw: string, failure: Failure, contextTokens: number): void {
  const activity = {
    at: d.now,
    raw,
    contextTokens,
    declared: [],
    deeds: [],
    fault: { kind: 'failure' as const, failure },
  };
  d.record({ type: 'activity.logged', agent: conversation.agent, activity, first: false });
  d.record({ type: 'conversation.rotated', conversation: keyOf(conversation) });
  mishap(d, conversation, 'failed', failure.detail);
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
