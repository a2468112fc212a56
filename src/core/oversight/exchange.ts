import type { Item } from '../conversation/conversation.ts';
import type { Decision } from '../decision.ts';
import { post } from '../post/outbox.ts';
import { keyOf } from '../post/room.ts';
import { named, talkers } from '../roster.ts';
import type { Agent } from '../settings.ts';
import type { State } from '../state.ts';
import type { Exchange } from './oversight.ts';
import type { Letter, Sender } from './relay.ts';

/** The exchange that a conversation has open with an agent, or a new one in a thread of its own. */
export function exchangeWith(d: Decision, { agent, address, cause }: Sender, to: Agent): Exchange {
  const known = d.state.exchanges.values().find((each) => each.to === to.id && keyOf(each.sender) === keyOf(address));
  if (known) return known;
  const thread = `${named(d.state.settings.agents, agent)?.name ?? agent} ⇄ ${to.name}`;
  const id = post(d, 'main', { kind: 'exchange', from: agent, to: to.id }, 'silent', { thread });
  const exchange = { id, sender: { agent: address.agent, room: address.room }, to: to.id, chain: cause.chain };
  d.record({ type: 'exchange.opened', exchange });
  return exchange;
}

const readerOf = ({ settings }: State, { to }: Letter): string | undefined => named(talkers(settings), to)?.id;

/** The exchange that a turn answers, if any. Letters to its sender go `back` with the prose, and the others go `out`. */
export function sortLetters(state: State, items: Item[], letters: Letter[]) {
  const asker = state.exchanges.get(items.find((item) => item.returnTo)?.returnTo ?? '');
  const { back = [], out = [] } = Object.groupBy(letters, (letter) =>
    asker && readerOf(state, letter) === asker.sender.agent ? 'back' : 'out',
  );
  return { asker, back, out };
}

/** An exchange ends when its sender, having heard the answer, writes no further message. Gives one that goes on. */
export function closeExchanges(
  d: Decision,
  items: Item[],
  letters: Letter[],
  lookingUp: boolean,
): Exchange | undefined {
  const readers = letters.map((letter) => readerOf(d.state, letter));
  const answered = items.flatMap(
    ({ from }) => (from.kind === 'agent' && d.state.exchanges.get(from.exchange ?? '')) || [],
  );
  const continuing = answered.filter(({ id, to }) => lookingUp || readers.includes(to) || isUnanswered(d.state, id));
  for (const exchange of answered)
    if (!continuing.includes(exchange)) d.record({ type: 'exchange.closed', exchange: exchange.id });
  return continuing[0];
}

const isUnanswered = ({ conversations }: State, exchange: string): boolean =>
  conversations
    .values()
    .some(({ inbox, turn }) => [...inbox, ...(turn?.items ?? [])].some(({ returnTo }) => returnTo === exchange));
