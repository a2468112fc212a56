import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { commands } from '../../commands/index.ts';
import { openSouls } from '../../src/agents/souls/souls.ts';
import { loadConfig } from '../../src/config.ts';
import { owed } from '../../src/core/owed.ts';
import { openJournal } from '../../src/host/journal.ts';
import type { Agents, Run } from '../../src/host/ports/agents.ts';
import { startRuntime } from '../../src/host/runtime.ts';
import { redactor } from '../../src/host/secrets.ts';
import { createWorkspace } from '../../src/workspace/workspace.ts';
import { createChat, MAIN, OWNER } from './chat.ts';

export type Cast = {
  /** Files in Banto's folder, by path. */
  files?: Record<string, string>;
  /** Replies of Brains and the overseer. */
  talk: (turn: { agent: string; system: string; last: string }) => string;
  /** A job's work, done in `run.view.cwd`, and its reply. */
  work?: (job: string, run: Run) => string;
};

/** Stands between the runtime and one call to the journal or a port. */
export type Around = <T>(what: string, call: () => Promise<T>) => Promise<T>;

export function put(file: string, content: string) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

/** The real loop, journal, effects, workspace and souls in this process, with scripted agents and a clock that stands. */
export function createRig({ files = {}, talk, work }: Cast, { now = Date.now(), onDisk = false } = {}) {
  // Syncing to a disk takes most of the time, and matters only when the power fails.
  const folder = realpathSync(
    mkdtempSync(join(!onDisk && existsSync('/dev/shm') ? '/dev/shm' : tmpdir(), 'banto-rig-')),
  );
  for (const [path, content] of Object.entries(files)) put(join(folder, path), content);
  const config = loadConfig(folder, {
    HOME: join(folder, 'home'),
    TZ: 'UTC',
    DISCORD_TOKEN: 'made-up-token',
    DISCORD_CHANNEL_ID: MAIN,
    DISCORD_OWNER_IDS: OWNER,
  });
  mkdirSync(config.store, { recursive: true });
  const chat = createChat();
  const clock = { now };
  const launches: { job: string; run: string }[] = [];
  const errors: unknown[] = [];
  const log = { debug() {}, info() {}, warn: (fields) => errors.push(fields), error: (fields) => errors.push(fields) };
  const ok = (text: string) => ({ ok: true as const, text, denied: [], usage: { usd: 0, contextTokens: 1000 } });

  async function start(around: Around = (_, call) => call()) {
    const through = <T extends object>(port: T, names = Object.keys(port)): T => ({
      ...port,
      ...Object.fromEntries(names.map((name) => [name, (...args) => around(name, () => port[name](...args))])),
    });
    const journal = await openJournal(join(config.store, 'journal.sqlite'));
    const souls = await openSouls({
      folder: join(folder, 'souls'),
      packaged: fileURLToPath(new URL('../../souls', import.meta.url)),
      store: config.store,
      onChange: () => runtime.reconfigure(),
      onInvalid: (message) => errors.push(message),
    });
    const places = { root: config.workspace, shared: config.shared.real };
    const workspace = await createWorkspace({ ...config, ...places, mounts: false, searchPath: '', mentions: {} });
    const agents: Agents = {
      sandbox: { kind: 'seatbelt' },
      open: ({ soul, system }) => ({
        ask: ({ text }) => around('ask', async () => ok(talk({ agent: soul.id, system, last: text }))),
        alive: () => true,
        async close() {},
      }),
      run: (run) =>
        around('run', async () => {
          const job = /^Job: (\S+)/.exec(run.briefing)[1];
          launches.push({ job, run: run.key });
          return ok(work(job, run));
        }),
      steer: async () => false,
      check: async () => ({ passed: true, output: '' }),
      async close() {},
    };

    let caughtUp: Promise<void>;
    const runtime = startRuntime(
      {
        config: () => config,
        now: () => clock.now,
        redact: redactor(config.secrets),
        log,
        agents,
        souls: through(souls, ['draft', 'patch', 'around', 'unpatch']),
        workspace: through(workspace),
      },
      {
        journal: Object.setPrototypeOf({ append: (entry) => around('entry', () => journal.append(entry)) }, journal),
        commands,
        onFatal: (error) => errors.push(error),
        connect(listener) {
          caughtUp = chat.catchUp(listener);
          return through(chat.surface, ['deliver']);
        },
      },
    );
    const isBusy = () => owed(journal.state, clock.now).some(({ type }) => type !== 'tick');
    return {
      journal,
      close() {
        souls.close();
        return runtime.close();
      },
      /** Resolves once nothing is left to do but wait. */
      async idle() {
        await caughtUp;
        while (isBusy()) {
          const entry = Promise.withResolvers();
          const unwatch = runtime.desk.watch(entry.resolve);
          await entry.promise;
          unwatch();
        }
      },
    };
  }

  return { folder, chat, clock, launches, errors, start, remove: () => rmSync(folder, { recursive: true }) };
}
