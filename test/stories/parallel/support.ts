import type { Banto } from '../../support/banto.ts';
import type { Seen } from '../../support/discord/index.ts';
import { bash, hold, reply, type Script, steps } from '../../support/model/index.ts';
import { when } from '../story.ts';

/** A message with its attachments, on one line, whichever way its table was wrapped. */
export const flat = ({ content, files }: Pick<Seen, 'content' | 'files'>): string =>
  [content, ...files.map(({ text }) => text)].join(' ').replace(/\s+/g, ' ');

let asked = 0;

/** The owner asks, and the Brain answers with these actions. Gives the Brain's answer. */
export function acting(banto: Banto, actions: object): Promise<Seen> {
  const request = `wish ${++asked}.`;
  banto.agents.brain = when([request, reply(`On ${request}`, actions)]);
  banto.discord.say(request);
  return banto.discord.waitFor(`On ${request}`);
}

/** The Brain spawns these jobs. Gives their card, unanswered. */
export async function proposing(banto: Banto, ...jobs: object[]): Promise<Seen> {
  return banto.card(/Start \d/, await acting(banto, { spawn: jobs.map((job) => ({ prompt: 'Work', ...job })) }));
}

/** A job that runs one command and reports. */
export const doing = (command: string, actions: object = {}): Script => steps(bash(command), reply('Done.', actions));

/** Has a job run one command and then wait: `reached` resolves there, and `finish` lets it report. */
export function pausing({ jobs, model }: Banto, id: string, command = 'true') {
  const { answer, release } = hold();
  jobs[id] = steps(bash(command), () => answer);
  return {
    reached: () => model.waitFor(({ job, step }) => job === id && step === 1),
    finish: (actions: object = {}) => release(reply('Done.', actions)),
  };
}

/** What a job's commands printed. */
export const printed = (banto: Banto, id: string): string =>
  banto
    .requestsOf(id)
    .flatMap(({ results }) => results.map(({ text }) => text))
    .join('\n');
