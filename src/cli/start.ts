import { mkdir } from 'node:fs/promises';
import { findPackageJSON } from 'node:module';
import { dirname, join } from 'node:path';
import { commands } from '../../commands/index.ts';
import { createAgents } from '../agents/agents.ts';
import { openSouls } from '../agents/souls/souls.ts';
import { type Config, loadConfig, watchConfig } from '../config.ts';
import { withLiveSettings } from '../config/live.ts';
import { SetupError } from '../core/setup-error.ts';
import { connectDiscord } from '../discord/connect.ts';
import { openJournal } from '../host/journal.ts';
import { createLog } from '../host/log.ts';
import { type Runtime, startRuntime } from '../host/runtime.ts';
import { redactor } from '../host/secrets.ts';
import { createWorkspace } from '../workspace/workspace.ts';

/** `banto start`: wires the adapters to the runtime, and runs until a signal or a fault ends it. */
export async function start(folder: string, env: NodeJS.ProcessEnv): Promise<number> {
  let config = loadConfig(folder, env);
  let filter = redactor(config.secrets);
  const started = Promise.withResolvers<Runtime>();
  const redact = (text: string) => filter(text);
  const log = createLog(config.logLevel, redact);
  const ending = Promise.withResolvers<Error | undefined>();
  const { store, discord } = config;

  await mkdir(store, { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    throw new SetupError(`${store} cannot be made (${String(error)}). Run Banto in a folder that you can write to.`);
  });
  // The journal's lock comes first: a second Banto must touch nothing.
  const journal = await openJournal(join(store, 'journal.sqlite'));
  const souls = await openSouls({
    folder: join(config.folder, 'souls'),
    packaged: join(dirname(findPackageJSON(import.meta.url) ?? ''), 'souls'),
    store,
    onChange: () => void started.promise.then((runtime) => runtime.reconfigure()),
    onInvalid: (message) => void started.promise.then((runtime) => runtime.complain(message)),
  });
  const agents = await createAgents({
    ...config,
    env: config.agentEnv,
    souls: souls.all(),
    priceOf: (model) => config.prices[model],
    scratch: join(store, 'agents'),
    log,
  });
  const workspace = await createWorkspace({
    ...config,
    root: config.workspace,
    shared: config.shared.real,
    mounts: agents.sandbox.kind === 'bubblewrap',
    searchPath: config.inherited.PATH ?? '',
    get mentions() {
      return Object.fromEntries(Object.entries(config.resources).map(([name, { mentions }]) => [name, mentions]));
    },
  });
  if (agents.sandbox.kind === 'none')
    log.warn({ why: agents.sandbox.why }, 'There is no sandbox, so jobs get file tools and no shell');

  const runtime = startRuntime(
    { config: () => config, now: Date.now, redact, log, souls, agents, workspace },
    {
      journal,
      commands,
      onFatal: ending.resolve,
      connect: discord && ((listener) => connectDiscord({ ...discord, listener, log, onFatal: ending.resolve })),
    },
  );
  started.resolve(runtime);
  const reload = (edited: Config) => {
    const { live, waiting } = withLiveSettings(config, edited);
    [config, filter] = [live, redactor(live.secrets)];
    runtime.reconfigure(waiting);
  };
  const stopWatching = watchConfig(folder, env, reload, (message) => runtime.complain(message));
  process.once('SIGINT', () => ending.resolve(undefined)).once('SIGTERM', () => ending.resolve(undefined));
  log.info({ folder: config.folder, sandbox: agents.sandbox.kind }, 'Banto has started');

  const fault = await ending.promise;
  stopWatching();
  souls.close();
  await runtime.close().catch((error: unknown) => log.error({ err: error }, 'Banto did not close cleanly'));
  if (fault === undefined) return 0;
  if (fault instanceof SetupError) throw new SetupError(redact(fault.message));
  log.error({ err: fault }, 'Banto has stopped');
  throw new SetupError(
    redact(
      `Banto stopped because it could not record its work (${fault.message}). If the disk is full, free some space. Then start it again: it carries on where it was.`,
    ),
  );
}
