import type { Cause } from '../conversation/conversation.ts';
import type { Decision } from '../decision.ts';
import type { NoticeOf } from '../post/notice.ts';
import { card } from '../post/outbox.ts';
import { unschedule } from '../schedule/set.ts';

/** Turns that one request may take by itself (reading, summing up, spawning again) before the owner is asked. */
const OWN_TURNS = 40;

/** Whether a request may have another turn. When it has just run out, one card asks. */
export function hasTurnsLeft(d: Decision, { chain: id, relayed }: Cause, agent: string): boolean {
  const chain = d.state.chains.get(id);
  if (!chain) return true;
  const [turns, most] = relayed ? [chain.relayTurns, d.state.settings.limits.relayTurns] : [chain.ownTurns, OWN_TURNS];
  if (turns < most) return true;
  if (chain.paused) return false;
  d.record({ type: 'chain.paused', chain: id });
  card(d, { kind: 'go-on', chain: id, agent, turns, relay: relayed === true });
  return false;
}

/** ✅ renews the budget. ❌ ends the request's exchanges and its runaway schedule; what was waiting stays in the inboxes as notes. */
export function answerGoOn(d: Decision, { chain }: NoticeOf<'go-on'>, yes: boolean): void {
  if (!yes) {
    for (const { id, budget } of d.state.schedules.values()) if (budget?.chain === chain) unschedule(d, id);
    for (const [conversation, { inbox }] of d.state.conversations) {
      if (inbox.some(({ cause }) => cause?.chain === chain))
        d.record({ type: 'conversation.released', conversation, chain });
    }
    for (const exchange of d.state.exchanges.values()) {
      if (exchange.chain === chain) d.record({ type: 'exchange.closed', exchange: exchange.id });
    }
  }
  d.record({ type: 'chain.renewed', chain });
}
