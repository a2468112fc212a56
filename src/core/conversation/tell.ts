import type { Decision } from '../decision.ts';
import { type Address, keyOf } from '../post/room.ts';
import { brainOf, named, talkers } from '../roster.ts';
import type { State } from '../state.ts';
import { quote } from '../text.ts';
import type { Cause, Item } from './conversation.ts';

/** Puts the runtime's own words in an agent's inbox. With a cause, they start a turn. */
export function tell(d: Decision, to: Address, text: string, cause?: Cause, more?: Partial<Item>): void {
  const item: Item = { from: { kind: 'runtime' }, text, cause: cause?.halted ? undefined : cause, ...more };
  // Promises and plans outlive the soul that made them.
  const agent = named(talkers(d.state.settings), to.agent) ?? brainOf(d.state.settings);
  if (agent) d.record({ type: 'item.queued', to: { agent: agent.id, room: to.room }, item });
}

/** The cause of everything that follows from something an owner has just done. */
export const byOwner = (d: Decision): Cause => ({ chain: d.id('chain'), by: 'owner' });

/** Tells an agent that the owner said no. Only a no with a reason is worth a turn. */
export function tellNo(d: Decision, to: Address, news: string, reason?: string, relayed?: true): void {
  if (reason === undefined) tell(d, to, news);
  else tell(d, to, withReason(news, reason), { ...byOwner(d), relayed });
}

export const withReason = (news: string, reason: string): string => `${news} Their reason:\n${quote(reason)}`;

/** Whether these very words are already in an agent's inbox. */
export const isWaiting = ({ conversations }: State, to: Address, words: string): boolean =>
  conversations.get(keyOf(to))?.inbox.some(({ text }) => text === words) ?? false;
