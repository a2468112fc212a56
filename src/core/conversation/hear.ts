import type { Decision } from '../decision.ts';
import type { InputOf } from '../input.ts';
import { reopen } from '../job/again.ts';
import { askingJobs, pastJob } from '../job/find.ts';
import { mail } from '../job/mail.ts';
import { stop } from '../job/stop.ts';
import { decideCard } from '../post/cards.ts';
import { post, postWithRef } from '../post/outbox.ts';
import { isOpen, type Post } from '../post/post.ts';
import { type Address, headOf, roomAt } from '../post/room.ts';
import { describeHeard } from '../prompts/items.ts';
import { describeQuestions, describeThread } from '../prompts/surroundings.ts';
import { addressee, brainOf, named, talkers } from '../roster.ts';
import type { Item } from './conversation.ts';
import { echo, enqueue } from './receive.ts';
import { byOwner, isWaiting, tell } from './tell.ts';

const STOP = /^(stop|止めて|とめて|止まって|ストップ|停止|中止)(ください|下さい|して|してください)?[\s.!。]*$/;

/** Whether a message is a bare "stop", which no model ever has to read. */
const isStop = (text: string): boolean => text.length < 40 && STOP.test(text.normalize('NFKC').trim().toLowerCase());

/** Takes an owner's message to whom it is for: the runtime, a card, a job, or an agent. */
export function heard(d: Decision, input: InputOf<'heard'>): void {
  const { settings } = d.state;
  const { user, name, text, at, replyTo, spoken, forwarded, skipped, files, images } = input;
  if (!settings.owners.includes(user)) return;
  if (at) d.record({ type: 'bookmarked', name: at.channel, value: at.ref });
  const room = roomAt(d.state, input);
  echo(d, room, { via: at ? 'remote' : 'console', from: name, text: [text, ...spoken].join('\n'), files });

  const repliedTo = replyTo && postWithRef(d.state, replyTo.ref);
  const threadJob = d.state.threads.get(headOf(room) ?? '')?.job;
  const job = threadJob ?? jobOf(repliedTo);
  const card = repliedTo && isOpen(repliedTo) && repliedTo.choices.includes('no') ? repliedTo : undefined;
  if ([text, ...spoken].some(isStop)) {
    // Whoever says it to one job or card does not mean all the others, even if that job has just ended.
    if (job !== undefined && d.state.jobs.has(job)) return stop(d, room, job);
    if (card) return decideCard(d, card, 'no', user);
    if (job === undefined) return stop(d, room);
    return void post(d, room, { kind: 'not-live', job }, 'normal');
  }

  if (skipped.length > 0) {
    post(d, room, { kind: 'skipped', skipped }, 'normal', { requested: true });
    // When nothing got through, there is nothing to answer, to decline a card with or to wake a job for.
    if (!text.trim() && [...spoken, ...forwarded, ...files].length === 0) return;
  }
  const addressed = addressee(settings, text);
  // Asking the overseer about a card that is not its own is no answer to that card.
  if (card && (addressed?.role !== 'overseer' || card.notice.kind === 'patch'))
    return decideCard(d, card, 'no', user, describeHeard({ ...input, replyTo: undefined }));

  const item: Item = {
    from: { kind: 'owner', name, ...at },
    text: describeHeard(input),
    ...(images.length > 0 && { images }),
  };
  const called = input.agent ?? addressed?.id ?? (repliedTo ? speakerOf(repliedTo) : replyTo?.author);
  const agent = called ? named(talkers(settings), called) : undefined;
  if (!agent && job !== undefined) {
    if (d.state.jobs.has(job)) return mail(d, job, item);
    // Outside its thread, a reply about a job that has ended is for the Brain.
    const past = job === threadJob && pastJob(d.state, job);
    if (past) return reopen(d, past, item);
  }
  const reader = agent ?? brainOf(settings, input.parent ?? input.channel);
  if (reader) sayTo(d, { agent: reader.id, room }, item);
}

/** Gives an agent an owner's message, after what it needs to know to make sense of it. */
function sayTo(d: Decision, to: Address, item: Item): void {
  for (const note of [describeThread(d.state, to), describeQuestions(d.state)]) {
    if (note && !isWaiting(d.state, to, note)) tell(d, to, note);
  }
  const jobs = askingJobs(d.state).map(({ id }) => id);
  enqueue(d, to, { ...item, cause: byOwner(d), ...(jobs.length > 0 && { answer: { words: item, jobs } }) });
}

/** The agent whose own words a post is. A job speaks under its soul's name, and is not that agent. */
const speakerOf = ({ notice }: Post): string | undefined =>
  notice.kind === 'said' && notice.job === undefined ? notice.agent : undefined;

/** The job that a post is about. */
const jobOf = (about?: Post): string | undefined =>
  about && !about.answer && 'job' in about.notice ? about.notice.job : undefined;
