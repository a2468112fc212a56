import type { Cause, Item } from '../conversation/conversation.ts';
import { type Deed, didTo, refused } from '../conversation/deed.ts';
import type { Decision } from '../decision.ts';
import { liveNamed } from '../job/find.ts';
import { mail, roomOf } from '../job/mail.ts';
import { post } from '../post/outbox.ts';
import type { Volume } from '../post/post.ts';
import { type Address, type Room, threadOf } from '../post/room.ts';
import type { Actions } from '../reply/actions.ts';
import { named, overseerOf, talkers } from '../roster.ts';
import type { Agent } from '../settings.ts';
import { exchangeWith } from './exchange.ts';
import type { Exchange } from './oversight.ts';

export type Letter = NonNullable<Actions['message']>[number];

/** Who is writing: an agent in one of its conversations, or a job with the conversation that it came from. */
export type Sender = { agent: string; job?: string; address: Address; cause: Cause };

const relayed = (cause: Cause): Cause => ({ ...cause, refusals: undefined, relayed: true });

function mirror(d: Decision, room: Room, { agent, job }: Sender, text: string, volume: Volume = 'silent'): void {
  post(d, room, { kind: 'said', agent, job, text, deeds: [], enclosures: [] }, volume);
}

/** Runs a `message` action. Several letters to one reader go as one. */
export function relay(d: Decision, sender: Sender, letters: Letter[]): Deed[] {
  const agents = talkers(d.state.settings);
  const agentOf = (to: string) => (d.state.jobs.has(to) ? undefined : named(agents, to));
  const readers = Map.groupBy(letters, ({ to }) => agentOf(to)?.id ?? liveNamed(d.state, to)?.id ?? to);
  const ids: string[] = [];
  const refusals: Deed[] = [];
  for (const [to, group] of readers) {
    const reason = send(d, sender, to, agentOf(to), group.map(({ text }) => text).join('\n\n'));
    if (reason === undefined) ids.push(to);
    else refusals.push(refused('message', reason));
  }
  return [...didTo('messaged', ids), ...refusals];
}

/** Gives the reason when it can't be sent. */
function send(d: Decision, sender: Sender, to: string, agent: Agent | undefined, text: string): string | undefined {
  const job = d.state.jobs.get(to);
  const from = { kind: 'agent' as const, id: sender.job ?? sender.agent };
  if (to === from.id) return 'You cannot write to yourself.';
  if (agent && sender.job !== undefined) {
    // A job is gone by the time that an answer comes, so its message goes one way.
    const room = roomOf(d.state, sender.job);
    mirror(d, room, sender, text);
    const address = agent.id === sender.address.agent ? sender.address : { agent: agent.id, room };
    d.record({ type: 'item.queued', to: address, item: { from, text, cause: relayed(sender.cause) } });
  } else if (agent) {
    const { id } = exchangeWith(d, sender, agent);
    mirror(d, threadOf(id), sender, text);
    const item: Item = { from, text, cause: relayed(sender.cause), returnTo: id };
    d.record({ type: 'item.queued', to: { agent: agent.id, room: threadOf(id) }, item });
  } else if (job) {
    mirror(d, roomOf(d.state, to), sender, text);
    mail(d, to, { from, text });
  } else if (to === 'owner' && sender.agent === overseerOf(d.state.settings)?.id) {
    mirror(d, 'main', sender, text, 'ping');
  } else {
    const readers = [...talkers(d.state.settings).map(({ id }) => id), ...d.state.jobs.keys()].filter(
      (id) => id !== from.id,
    );
    return `"${to}" is no agent or live job. You can write to: ${readers.slice(0, 30).join(', ')}. People read your prose.`;
  }
  return undefined;
}

/** Takes a receiver's reply back to the sender, once: its prose, and any `letters` of it to that sender. */
export function returnReply(d: Decision, receiver: Sender, exchange: Exchange, prose: string, letters: Letter[]): void {
  const more = letters.map(({ text }) => text).filter((text) => !prose.includes(text));
  if (more.length > 0) mirror(d, threadOf(exchange.id), receiver, more.join('\n\n'));
  const text = [prose, ...more].filter(Boolean).join('\n\n') || '(It answered with no words.)';
  const item: Item = {
    from: { kind: 'agent', id: receiver.agent, exchange: exchange.id },
    text,
    cause: relayed(receiver.cause),
  };
  d.record({ type: 'item.queued', to: exchange.sender, item });
}
