import { join } from 'node:path';
import { createAgents, MissingCliError } from '../agents/agents.ts';
import { CREDENTIALS } from '../config/credentials.ts';
import type { Ports } from '../host/host.ts';
import type { Soul } from '../host/ports/souls.ts';
import type { Staff } from './assemble.ts';
import { startWords } from './greeting.ts';

/** The real agent CLIs, with a note for each thing that keeps them from answering. */
export async function hire({ config, log, souls }: Pick<Ports, 'config' | 'log' | 'souls'>): Promise<Staff> {
  const { agentEnv, store, lang, cli, discord } = config();
  const words = startWords[lang];
  const needing = (needed: Soul[]) =>
    createAgents({
      ...config(),
      env: agentEnv,
      souls: needed,
      priceOf: (model) => config().prices[model],
      scratch: join(store, 'agents'),
      log,
    });

  const lacks: string[] = [];
  const agents = await needing(souls.all()).catch((error: unknown) => {
    if (discord || !(error instanceof MissingCliError)) throw error;
    lacks.push(words.noCli(error.message));
    // Someone who has set up nothing gets the console. A CLI that the settings name must still be there.
    return needing(souls.all().filter(({ backend }) => cli[backend as keyof typeof cli] !== undefined));
  });
  const talkers = souls.all().filter(({ role }) => role !== 'worker');
  for (const [backend, keys] of Object.entries(CREDENTIALS)) {
    if (talkers.some((soul) => soul.backend === backend) && !keys.some((key) => agentEnv[key.replace(/^AGENT_/, '')]))
      lacks.push(words.noCredentials(keys.slice(0, 2)));
  }
  return { agents, modelMissing: lacks.length > 0, notes: lacks.length > 0 ? [...lacks, words.demo] : [] };
}
