import type { Decision } from '../decision.ts';
import type { InputOf, Whence } from '../input.ts';
import { pastJob, reopen } from '../job/again.ts';
import { mail } from '../job/mail.ts';
import { stop } from '../job/stop.ts';
import { decideCard } from '../post/cards.ts';
import { headOf, post, postWithRef, roomAt } from '../post/outbox.ts';
import { isOpen } from '../post/post.ts';
import { keyOf } from '../post/room.ts';
import { describeHeard } from '../prompts/items.ts';
import { addressee, brainOf, named, talkers } from '../roster.ts';
import type { Item } from './conversation.ts';
import { byOwner } from './tell.ts';

const STOP = /^(stop|止めて|とめて|止まって|ストップ|停止|中止)(ください|下さい|して|してください)?[\s.!。]*$/;

/** The most messages that wait for one agent in one room. */
const QUEUE = 500;

/** Whether a message is a bare "stop", which no model ever has to read. */
export const isStop = (text: string): boolean =>
  text.length < 40 && STOP.test(text.normalize('NFKC').trim().toLowerCase());

/** Takes an owner's message to whom it is for: the runtime, a card, a job, or an agent. */
export function heard(d: Decision, input: InputOf<'heard'>): void {
  const { settings } = d.state;
  const { user, text, ref, replyTo, skipped } = input;
  if (!settings.owners.includes(user)) return;
  d.record({ type: 'bookmarked', name: input.bookmark, value: ref });
  const room = roomAt(d.state, input);
  const repliedTo = replyTo && postWithRef(d.state, replyTo.ref);
  const about = repliedTo && 'job' in repliedTo.notice ? repliedTo.notice.job : undefined;
  const threadJob = d.state.threads.get(headOf(room) ?? '')?.job;

  if ([text, ...input.spoken].some(isStop))
    return stop(d, room, d.state.jobs.has(threadJob ?? '') ? threadJob : undefined);
  if (skipped.length > 0) post(d, room, { kind: 'skipped', skipped }, 'normal');
  if (repliedTo && isOpen(repliedTo) && repliedTo.choices.includes('no'))
    return decideCard(d, repliedTo, 'no', user, describeHeard({ ...input, replyTo: undefined }));

  const item: Item = {
    from: { kind: 'owner', name: input.name, channel: input.bookmark, ref },
    text: describeHeard(input),
    ...(input.images.length > 0 && { images: input.images }),
  };
  const speaker = repliedTo ? repliedTo.notice.kind === 'said' && repliedTo.notice.agent : replyTo?.author;
  const agent = addressee(settings, text) ?? (speaker ? named(talkers(settings), speaker) : undefined);
  const job = agent ? undefined : (threadJob ?? (repliedTo && !repliedTo.answer ? about : undefined));
  if (job !== undefined && d.state.jobs.has(job)) return mail(d, job, item);
  const past = job === undefined ? undefined : pastJob(d.state, job);
  // In the main channel, a reply about a job that has ended is for the Brain, and starts nothing by itself.
  if (past && threadJob !== undefined) return reopen(d, past, item);

  const to = agent ?? brainOf(settings, input.parent ?? input.channel);
  if (!to) return;
  const address = { agent: to.id, room };
  if ((d.state.conversations.get(keyOf(address))?.inbox.filter(({ cause }) => cause).length ?? 0) >= QUEUE) {
    return void post(d, room, { kind: 'queue-full', agent: to.id, waiting: QUEUE }, 'normal');
  }
  d.record({ type: 'item.queued', to: address, item: { ...item, cause: byOwner(d) } });
}

/** `/new`: the agents in a room forget what was said there. Their memory, jobs and schedules stay. */
export function renew(d: Decision, whence: Whence): void {
  const room = roomAt(d.state, whence);
  for (const [conversation, each] of d.state.conversations) {
    if (each.room === room) d.record({ type: 'conversation.rotated', conversation, forget: true });
  }
}
