import type { Decision } from '../decision.ts';
import type { InputOf } from '../input.ts';
import type { NoticeOf } from '../post/notice.ts';
import { post } from '../post/outbox.ts';
import { type Address, keyOf, type Room } from '../post/room.ts';
import { addressee, brainOf, named, talkers } from '../roster.ts';
import { clip } from '../text.ts';
import type { Item } from './conversation.ts';
import { byOwner } from './tell.ts';

/** The most messages that wait for one agent in one room. */
const QUEUE = 500;

/** How much of a message is shown on other surfaces. The agent gets it whole. */
const ECHOED = 4000;

/** Keeps what was written as a post. The remote surface has its own messages already. */
export function echo(d: Decision, room: Room, written: Omit<NoticeOf<'heard'>, 'kind'>): void {
  const shown = written.via === 'remote' ? { revision: 0, refs: [] } : undefined;
  post(d, room, { kind: 'heard', ...written, text: clip(written.text.trim(), ECHOED) }, 'silent', { shown });
}

/** Puts a message in an agent's inbox, unless too many are waiting there. */
export function enqueue(d: Decision, to: Address, item: Item): void {
  const waiting = d.state.conversations.get(keyOf(to))?.inbox.filter(({ cause }) => cause).length ?? 0;
  if (waiting < QUEUE) d.record({ type: 'item.queued', to, item });
  else post(d, to.room, { kind: 'queue-full', agent: to.agent, waiting }, 'normal');
}

/** Text from the API goes to an agent in the main channel, and nowhere else: it stops nothing and answers no card. */
export function sent(d: Decision, { text, source, agent }: InputOf<'sent'>): void {
  const { settings } = d.state;
  echo(d, 'main', { via: 'api', from: source, text, files: [] });
  const to = agent === undefined ? (addressee(settings, text) ?? brainOf(settings)) : named(talkers(settings), agent);
  const item: Item = { from: { kind: 'api', source }, text, cause: { ...byOwner(d), relayed: true } };
  if (to) enqueue(d, { agent: to.id, room: 'main' }, item);
}
