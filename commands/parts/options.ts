import { say } from '../../src/cards/compose.ts';
import { code } from '../../src/cards/literal.ts';
import type { Message } from '../../src/cards/message.ts';
import type { View } from '../../src/cards/view.ts';
import { brainOf, named } from '../../src/core/roster.ts';
import type { Agent } from '../../src/core/settings.ts';
import type { State } from '../../src/core/state.ts';
import type { Context } from '../../src/host/ports/command.ts';

/** Says what was wrong with an option, and what it could have been. */
export const wrong = (view: View, problem: string, choices: string[]): Message =>
  say(problem, choices.length > 0 && view.words.control.choices(view.list(choices, 600)));

export const idsOf = (agents: Agent[]): string[] => agents.map(({ id }) => id);

/** The one of `agents` that an option names, or with no option the channel's Brain; otherwise what was wrong. */
export function agentFor({ state, whence }: Context, view: View, agents: Agent[], name?: string): Agent | Message {
  const agent = name === undefined ? brainOf(state.settings, whence.parent ?? whence.channel) : named(agents, name);
  return agent ?? wrong(view, view.words.control.noAgent(code(name ?? 'brain')), idsOf(agents));
}

/** The jobs that have ended and are not live again, the latest first. */
export const endedJobs = ({ jobs, pastJobs }: State) =>
  [...pastJobs.values()].filter(({ id }) => !jobs.has(id)).reverse();
