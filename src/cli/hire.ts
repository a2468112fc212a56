import { join } from 'node:path';
import { createAgents, MissingCliError } from '../agents/agents.ts';
import type { Config } from '../config.ts';
import { asTyped } from '../config/checkout.ts';
import { lackingCredentials } from '../config/credentials.ts';
import type { Ports } from '../host/host.ts';
import type { Agents } from '../host/ports/agents.ts';
import type { Log } from '../host/ports/log.ts';
import type { Soul } from '../host/ports/souls.ts';
import type { Staff } from './assemble.ts';
import { startWords } from './greeting.ts';

/** The agent CLIs of this machine. Those of `souls` must be there now; others are sought when they are used. */
export const agentsFor = (config: () => Config, log: Log, souls: Soul[]): Promise<Agents> =>
  createAgents({
    ...config(),
    env: config().agentEnv,
    souls,
    priceOf: (model) => config().prices[model],
    scratch: join(config().store, 'agents'),
    log,
  });

/** The real agent CLIs, with a note for each thing that keeps them from answering. */
export async function hire({ config, log, souls }: Pick<Ports, 'config' | 'log' | 'souls'>): Promise<Staff> {
  const { agentEnv, lang, cli, discord, folder } = config();
  const words = startWords[lang];
  const needing = (needed: Soul[]) => agentsFor(config, log, needed);

  const lacks: string[] = [];
  const agents = await needing(souls.all()).catch((error: unknown) => {
    if (discord || !(error instanceof MissingCliError)) throw error;
    lacks.push(words.noCli(error.message));
    // Someone who has set up nothing gets the console. A CLI that the settings name must still be there.
    return needing(souls.all().filter(({ backend }) => cli[backend as keyof typeof cli] !== undefined));
  });
  const talkers = souls.all().filter(({ role }) => role !== 'worker');
  for (const backend of new Set(talkers.map((soul) => soul.backend))) {
    const keys = lackingCredentials(backend, agentEnv);
    if (keys.length > 0) lacks.push(words.noCredentials(keys));
  }
  return {
    agents,
    modelMissing: lacks.length > 0,
    notes: lacks.length > 0 ? [...lacks, asTyped(words.demo, folder)] : [],
  };
}
