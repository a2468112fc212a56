import type { Agent, Settings } from './settings.ts';

const fold = (text: string) => text.normalize('NFKC').toLowerCase();

/** What an agent can be called. The overseer answers to its role in both languages, whatever its soul names it. */
export const namesOf = ({ id, name, role }: Agent): string[] =>
  role === 'overseer' ? [id, name, 'overseer', '統括'] : [id, name];

/** The agents that people and other agents can talk to. */
export const talkers = ({ agents }: Settings): Agent[] => agents.filter(({ role }) => role !== 'worker');

export const overseerOf = ({ agents }: Settings): Agent | undefined => agents.find(({ role }) => role === 'overseer');

/** The one of `agents` with that id, or else with that name. */
export function named(agents: Agent[], name: string): Agent | undefined {
  const wanted = fold(name.replace(/^@/, ''));
  return (
    agents.find(({ id }) => fold(id) === wanted) ??
    agents.find((agent) => namesOf(agent).some((each) => fold(each) === wanted))
  );
}

/** The Brain that answers in a channel. Where none has it as its own, that is one with no channel, `brain` first. */
export function brainOf(settings: Settings, channel = settings.mainChannel): Agent | undefined {
  const brains = settings.agents.filter(({ role }) => role === 'brain');
  const homeless = brains.filter((brain) => brain.channel === undefined);
  const own = channel === undefined ? undefined : brains.find((brain) => brain.channel === channel);
  return own ?? homeless.find(({ id }) => id === 'brain') ?? homeless[0] ?? brains[0];
}

const AFTER_NAME = /^(?:$|[^\p{L}\p{N}_'’-]|さん|くん|ちゃん|さま|様|君|殿|へ|に聞|に質問)/u;

/** The agent whose id or name a message starts with; the longest, when one name begins another. */
export function addressee(settings: Settings, text: string): Agent | undefined {
  const start = fold(text.trimStart().slice(0, 120)).replace(/^@/, '');
  return talkers(settings)
    .flatMap((agent) => namesOf(agent).map((name) => ({ agent, name: fold(name) })))
    .filter(({ name }) => start.startsWith(name) && AFTER_NAME.test(start.slice(name.length)))
    .sort((a, b) => b.name.length - a.name.length)[0]?.agent;
}

export const backendOf = ({ agents }: Settings, agent: string): string =>
  agents.find(({ id }) => id === agent)?.backend ?? '';

/** Which actions an agent that takes turns has. */
export const roleOf = ({ agents }: Settings, agent: string): 'brain' | 'overseer' =>
  agents.find(({ id }) => id === agent)?.role === 'overseer' ? 'overseer' : 'brain';
