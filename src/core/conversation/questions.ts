import type { Decision } from '../decision.ts';
import { askingJobs } from '../job/find.ts';
import { mail } from '../job/mail.ts';
import type { State } from '../state.ts';
import { clip, quote } from '../text.ts';
import type { Item } from './conversation.ts';

const QUESTIONS = 5;

/** What an agent needs to know to recognise an owner's message as the answer to a job's question. */
export function describeQuestions(state: State): string | undefined {
  const questions = askingJobs(state)
    .slice(0, QUESTIONS)
    .map(
      ({ id, report }) =>
        `Job ${id} is waiting for the owner to answer:\n${quote(clip(report?.actions.ask ?? '', 600))}`,
    );
  if (questions.length === 0) return undefined;
  return `${questions.join('\n')}\nIf the owner's message answers a job, \`message\` that job: it is then given their own words, and goes on.`;
}

/** An agent can't answer for the owner, but it can say which job the owner has just answered. */
export function passOnAnswers(d: Decision, items: Item[], letters: { to: string }[]): void {
  for (const { id } of askingJobs(d.state)) {
    if (!letters.some(({ to }) => to === id)) continue;
    for (const { answer } of items) if (answer?.jobs.includes(id)) mail(d, id, answer.words);
  }
}
