import type { Decision } from '../decision.ts';
import type { InputOf, Whence } from '../input.ts';
import { pastJob, reopen } from '../job/again.ts';
import { mail } from '../job/mail.ts';
import { stop } from '../job/stop.ts';
import { decideCard } from '../post/cards.ts';
import type { NoticeOf } from '../post/notice.ts';
import { headOf, post, postWithRef, roomAt } from '../post/outbox.ts';
import { isOpen } from '../post/post.ts';
import { keyOf, type Room } from '../post/room.ts';
import { describeHeard } from '../prompts/items.ts';
import { addressee, brainOf, named, talkers } from '../roster.ts';
import type { Agent } from '../settings.ts';
import { clip } from '../text.ts';
import type { Item } from './conversation.ts';
import { byOwner } from './tell.ts';

const STOP = /^(stop|止めて|とめて|止まって|ストップ|停止|中止)(ください|下さい|して|してください)?[\s.!。]*$/;

/** The most messages that wait for one agent in one room. */
const QUEUE = 500;
/** How much of a message is shown on other surfaces. The agent gets it whole. */
const ECHOED = 4000;

/** Whether a message is a bare "stop", which no model ever has to read. */
export const isStop = (text: string): boolean =>
  text.length < 40 && STOP.test(text.normalize('NFKC').trim().toLowerCase());

/** Takes an owner's message to whom it is for: the runtime, a card, a job, or an agent. */
export function heard(d: Decision, input: InputOf<'heard'>): void {
  const { settings } = d.state;
  const { user, name, text, at, replyTo, skipped, files } = input;
  if (!settings.owners.includes(user)) return;
  if (at) d.record({ type: 'bookmarked', name: at.channel, value: at.ref });
  const room = roomAt(d.state, input);
  echo(d, room, { via: at ? 'remote' : 'console', from: name, text: [text, ...input.spoken].join('\n'), files });
  const repliedTo = replyTo && postWithRef(d.state, replyTo.ref);
  const about = repliedTo && 'job' in repliedTo.notice ? repliedTo.notice.job : undefined;
  const threadJob = d.state.threads.get(headOf(room) ?? '')?.job;

  if ([text, ...input.spoken].some(isStop))
    return stop(d, room, d.state.jobs.has(threadJob ?? '') ? threadJob : undefined);
  if (skipped.length > 0) post(d, room, { kind: 'skipped', skipped }, 'normal');
  if (repliedTo && isOpen(repliedTo) && repliedTo.choices.includes('no'))
    return decideCard(d, repliedTo, 'no', user, describeHeard({ ...input, replyTo: undefined }));

  const item: Item = {
    from: { kind: 'owner', name, ...at },
    text: describeHeard(input),
    ...(input.images.length > 0 && { images: input.images }),
  };
  const speaker = repliedTo ? repliedTo.notice.kind === 'said' && repliedTo.notice.agent : replyTo?.author;
  const called = input.agent ?? addressee(settings, text)?.id ?? speaker;
  const agent = called ? named(talkers(settings), called) : undefined;
  const job = agent ? undefined : (threadJob ?? (repliedTo && !repliedTo.answer ? about : undefined));
  if (job !== undefined && d.state.jobs.has(job)) return mail(d, job, item);
  const past = job === undefined ? undefined : pastJob(d.state, job);
  // In the main channel, a reply about a job that has ended is for the Brain, and starts nothing by itself.
  if (past && threadJob !== undefined) return reopen(d, past, item);

  enqueue(d, agent ?? brainOf(settings, input.parent ?? input.channel), room, { ...item, cause: byOwner(d) });
}

/** Text from the API goes to an agent in the main channel, and nowhere else: it stops nothing and answers no card. */
export function sent(d: Decision, { text, source, agent }: InputOf<'sent'>): void {
  const { settings } = d.state;
  echo(d, 'main', { via: 'api', from: source, text, files: [] });
  const to = agent === undefined ? (addressee(settings, text) ?? brainOf(settings)) : named(talkers(settings), agent);
  enqueue(d, to, 'main', { from: { kind: 'api', source }, text, cause: { ...byOwner(d), relayed: true } });
}

/** Keeps what was written as a post. The remote surface has its own messages already. */
function echo(d: Decision, room: Room, written: Omit<NoticeOf<'heard'>, 'kind'>): void {
  const shown = written.via === 'remote' ? { revision: 0, refs: [] } : undefined;
  post(d, room, { kind: 'heard', ...written, text: clip(written.text.trim(), ECHOED) }, 'silent', { shown });
}

function enqueue(d: Decision, agent: Agent | undefined, room: Room, item: Item): void {
  if (!agent) return;
  const to = { agent: agent.id, room };
  const waiting = d.state.conversations.get(keyOf(to))?.inbox.filter(({ cause }) => cause).length ?? 0;
  if (waiting < QUEUE) d.record({ type: 'item.queued', to, item });
  else post(d, room, { kind: 'queue-full', agent: agent.id, waiting }, 'normal');
}

/** `/new`: the agents in a room forget what was said there. Their memory, jobs and schedules stay. */
export function renew(d: Decision, whence: Whence): void {
  const room = roomAt(d.state, whence);
  for (const [conversation, each] of d.state.conversations) {
    if (each.room === room) d.record({ type: 'conversation.rotated', conversation, forget: true });
  }
}
