import { type Config, loadConfig } from '../config.ts';
import { SetupError } from '../core/setup-error.ts';
import { LABEL } from '../core/worker/worker.ts';
import { accessTo } from '../host/access.ts';
import { createLog } from '../host/log.ts';
import type { Access } from '../host/ports/agents.ts';
import { redactor } from '../host/secrets.ts';
import { startWorker } from '../workers/worker.ts';
import { createVisits } from '../workspace/travel/visit.ts';
import { agentsFor } from './hire.ts';
import { type Invocation, misused, readFlags } from './invocation.ts';

const USAGE = `Usage: banto worker --label NAME

Runs on this machine the jobs that are sent to that label. It needs BANTO_REDIS_URL and its own AGENT_ settings.
A label has up to 32 letters, digits, dashes or underscores.
`;

function accessHere({ resources }: Config, names: string[]): Access {
  for (const name of names) {
    const [unset] = resources[name]?.unset ?? [];
    if (unset) throw new Error(`The resource ${name} needs ${unset}. Set it in the worker's .env, and start it again.`);
  }
  return accessTo(resources, names);
}

/** `banto worker`: runs the jobs of one label on this machine, until a signal ends it. */
export async function worker({ folder, env, args }: Invocation): Promise<number> {
  const flags = readFlags(args, { label: { type: 'string', default: '' } }, USAGE);
  if (typeof flags === 'number') return flags;
  const label = flags.label.toLowerCase();
  if (!LABEL.test(label)) return misused(USAGE);
  const config = loadConfig(folder, env);
  const { redis, store } = config;
  if (!redis) throw new SetupError('.env: BANTO_REDIS_URL is not set. Give the address of the Redis that Banto uses.');
  const redact = redactor(config.secrets);
  const log = createLog(config.logLevel, redact);
  const agents = await agentsFor(() => config, log, []);
  const { sandbox } = agents;
  const running = await startWorker({
    redis,
    label,
    store,
    log,
    agents,
    redact,
    slots: config.limits.jobs,
    keepDays: config.retention.stageDays,
    visits: createVisits({ mounts: sandbox.kind === 'bubblewrap', searchPath: config.inherited.PATH ?? '' }),
    accessTo: (names) => accessHere(config, names),
  });
  if (sandbox.kind === 'none')
    log.warn({ why: sandbox.why }, 'There is no sandbox, so jobs get file tools and no shell');
  log.info({ label, sandbox: sandbox.kind }, 'The worker has started');

  await new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
  await running.close();
  await agents.close();
  return 0;
}
