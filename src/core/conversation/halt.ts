import type { Decision } from '../decision.ts';
import { noteTrouble } from '../oversight/health.ts';
import type { NoticeOf } from '../post/notice.ts';
import { card } from '../post/outbox.ts';
import { keyOf } from '../post/room.ts';
import { remembered } from '../prompts/items.ts';
import { MINUTE } from '../time.ts';
import type { Conversation } from './conversation.ts';
import { byOwner } from './tell.ts';

/** A model run of a Brain or the overseer is given up after this long. */
export const TURN_MS = 10 * MINUTE;

/** A turn is set aside at its second mishap. */
const MISHAPS = 2;

/** Ends a turn with no answer. What it had heard stays in the history, so the agent still knows of it. */
function abandon(d: Decision, conversation: Conversation, heard: string, why: string): void {
  const key = keyOf(conversation);
  d.record({ type: 'turn.closed', conversation: key, heard, said: `(No answer: ${why})` });
  d.record({ type: 'conversation.rotated', conversation: key });
}

/** Cuts every turn short, and gives how many there were. Messages from before the stop start no work. */
export function haltConversations(d: Decision): number {
  let turns = 0;
  for (const [key, conversation] of d.state.conversations) {
    const { turn, inbox } = conversation;
    if (!turn && !inbox.some(({ cause }) => cause)) continue;
    d.record({ type: 'conversation.halted', conversation: key });
    if (!turn || turn.reply) continue;
    abandon(d, conversation, remembered(turn.items), 'the owner said stop.');
    turns++;
  }
  return turns;
}

/** A run failed or Banto died during it: the turn is taken again once, and then set aside for the owner to decide. */
export function mishap(
  d: Decision,
  conversation: Conversation,
  why: NoticeOf<'set-aside'>['why'],
  detail: string,
): void {
  const { agent, room, turn } = conversation;
  if (!turn) return;
  if (turn.mishaps + 1 < MISHAPS && !turn.reply && why !== 'hung') {
    return d.record({ type: 'turn.deferred', conversation: keyOf(conversation), mishap: true });
  }
  // Its text is kept out of the history, as that may be what does the harm.
  abandon(d, conversation, '(A message that could not be handled.)', 'it was set aside.');
  card(d, { kind: 'set-aside', address: { agent, room }, items: turn.items, why, detail });
  noteTrouble(d, { kind: 'turn-failed', who: agent, detail }, turn.cause);
}

export function answerSetAside(d: Decision, { address, items }: NoticeOf<'set-aside'>, yes: boolean): void {
  const cause = byOwner(d);
  for (const item of yes ? items : []) {
    d.record({
      type: 'item.queued',
      to: address,
      item: { ...item, cause: item.cause && { ...cause, relayed: item.cause.relayed } },
    });
  }
}

export function giveUpHungTurns(d: Decision): void {
  for (const conversation of d.state.conversations.values()) {
    const run = conversation.turn?.run;
    if (run && d.now >= run.startedAt + TURN_MS)
      mishap(d, conversation, 'hung', `No answer in ${TURN_MS / MINUTE} minutes.`);
  }
}
