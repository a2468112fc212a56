import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { commands } from '../../commands/index.ts';
import { openSouls } from '../agents/souls/souls.ts';
import type { Config } from '../config.ts';
import { withLiveSettings } from '../config/live.ts';
import { packageRoot } from '../config/package-root.ts';
import { SetupError } from '../core/setup-error.ts';
import type { Ports } from '../host/host.ts';
import { openJournal } from '../host/journal.ts';
import { createLog } from '../host/log.ts';
import type { Agents } from '../host/ports/agents.ts';
import type { Listener, Surface } from '../host/ports/surface.ts';
import { type Runtime, startRuntime } from '../host/runtime.ts';
import { redactor } from '../host/secrets.ts';
import { openWeb, type Web } from '../web/server.ts';
import { createWorkspace } from '../workspace/workspace.ts';

/** The agents, with what the owner should know about them. `notes` are Markdown, and stay at the top of the console. */
export type Staff = { agents: Agents; notes: string[]; modelMissing: boolean };

type Parts = {
  config: Config;
  hire: (ports: Pick<Ports, 'config' | 'log' | 'souls'>) => Promise<Staff>;
  /** Nothing more can be done. Whoever assembled it should close it. */
  onFatal: (error: Error) => void;
};

/** A running Banto. Its console and API answer once `serve` is called. */
export type Banto = Pick<Ports, 'log' | 'redact'> &
  Pick<Runtime, 'desk' | 'close'> &
  Pick<Web, 'port' | 'link' | 'serve'> &
  Staff & {
    /** Brings edited settings into force, as far as that can be done without a restart. */
    reload: (edited: Config) => void;
    /** Tells the owners that an edit was refused. */
    complain: (detail: string) => void;
  };

/** Loading discord.js blocks this process, so the sandbox's self-test is given time to start, and runs meanwhile. */
const HEAD_START_MS = 30;

/** Discord's libraries are loaded only when there is a token. */
async function discordOf({ config: { discord }, onFatal }: Parts, log: Ports['log']) {
  if (!discord) return undefined;
  await setTimeout(HEAD_START_MS);
  const { connectDiscord } = await import('../discord/connect.ts');
  return (listener: Listener): Surface => connectDiscord({ ...discord, listener, log, onFatal });
}

/** Likewise BullMQ and its client, only when there is a Redis. */
const workersOf = async ({ redis, store }: Config, log: Ports['log']) =>
  redis && (await import('../workers/workers.ts')).connectWorkers(redis, store, log);

const workspaceOf = (config: () => Config, agents: Agents) =>
  createWorkspace({
    ...config(),
    root: config().workspace,
    shared: config().shared.real,
    mounts: agents.sandbox.kind === 'bubblewrap',
    searchPath: config().inherited.PATH ?? '',
    get mentions() {
      return Object.fromEntries(Object.entries(config().resources).map(([name, { mentions }]) => [name, mentions]));
    },
  });

/** Wires the adapters to the runtime and starts it, with Discord if it is set up. */
export async function assemble(parts: Parts): Promise<Banto> {
  let { config } = parts;
  let filter = redactor(config.secrets);
  const redact = (text: string) => filter(text);
  const log = createLog(config.logLevel, redact);
  const started = Promise.withResolvers<Runtime>();
  const { store, folder } = config;

  await mkdir(store, { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    throw new SetupError(`${store} cannot be made (${String(error)}). Run Banto in a folder that you can write to.`);
  });
  // The journal's lock comes first: a second Banto must touch nothing.
  const journal = await openJournal(join(store, 'journal.sqlite'));
  const web = await openWeb({ ...config.web, store, log });
  const filterOf = ({ secrets }: Config) => redactor([...web.secrets, ...secrets]);
  filter = filterOf(config);

  /** The log has it too, since whoever saved the file is more likely at the terminal than in the chat. */
  function complain(detail: string): void {
    log.warn({ detail }, 'An edit was refused, and the last good settings and souls stay in force');
    void started.promise.then((runtime) => runtime.complain(detail));
  }

  const souls = await openSouls({
    folder: join(folder, 'souls'),
    packaged: join(packageRoot, 'souls'),
    store,
    onChange: () => void started.promise.then((runtime) => runtime.reconfigure()),
    onInvalid: complain,
  });
  const base = { config: () => config, now: Date.now, redact, log, souls };
  const [staff, connect, workers] = await Promise.all([
    parts.hire(base),
    discordOf(parts, log),
    workersOf(config, log),
  ]);
  const { agents } = staff;
  const workspace = await workspaceOf(base.config, agents);

  const runtime = startRuntime(
    { ...base, agents, workspace, workers },
    { journal, commands, connect, onFatal: parts.onFatal },
  );
  started.resolve(runtime);

  return {
    ...staff,
    log,
    redact,
    port: web.port,
    link: web.link,
    serve: web.serve,
    desk: runtime.desk,
    complain,
    reload(edited) {
      const { live, waiting } = withLiveSettings(config, edited);
      [config, filter] = [live, filterOf(live)];
      if (waiting.length > 0) log.warn({ settings: waiting }, 'Restart Banto to bring these settings into force');
      runtime.reconfigure(waiting);
    },
    async close() {
      souls.close();
      await web.close().finally(() => runtime.close());
    },
  };
}
