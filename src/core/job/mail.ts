import type { Item } from '../conversation/conversation.ts';
import type { Decision } from '../decision.ts';
import { type Room, threadOf } from '../post/room.ts';
import type { State } from '../state.ts';
import { askingJobs } from './find.ts';

/** A job's thread; the main channel until it has one. */
export function roomOf(state: State, id: string): Room {
  const head = (state.jobs.get(id) ?? state.pastJobs.get(id))?.posts.head;
  return head === undefined ? 'main' : threadOf(head);
}

/** Gives a live job something to hear, at once if it is running. A person's words also answer its question. */
export function mail(d: Decision, job: string, item: Item): void {
  d.record({ type: 'job.mailed', job, item });
  if (item.from.kind === 'owner' && d.state.jobs.get(job)?.phase === 'asking')
    d.record({ type: 'job.moved', job, phase: 'queued' });
}

/** The runtime's own words to a job, for its next run. */
export const brief = (d: Decision, job: string, text: string): void =>
  mail(d, job, { from: { kind: 'runtime' }, text });

/** An agent can't answer for the owner, but it can say which job the owner has just answered. */
export function passOnAnswers(d: Decision, items: Item[], letters: { to: string }[]): void {
  for (const { id } of askingJobs(d.state)) {
    if (!letters.some(({ to }) => to === id)) continue;
    for (const { answer } of items) if (answer?.jobs.includes(id)) mail(d, id, answer.words);
  }
}
