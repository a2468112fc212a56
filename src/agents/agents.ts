import { mkdir } from 'node:fs/promises';
import type { Agents, Price, Session } from '../host/ports/agents.ts';
import type { Log } from '../host/ports/log.ts';
import type { SoulCli } from '../host/ports/souls.ts';
import type { Backend, Dialogue } from './backends/backend.ts';
import { createClaude } from './backends/claude/claude.ts';
import { createCodex } from './backends/codex/codex.ts';
import { createCommand } from './backends/command/command.ts';
import { runCheck } from './check.ts';
import { runJob } from './job.ts';
import { chooseSandbox } from './sandbox/choose.ts';
import { sweepFolders } from './scratch.ts';
import { openSession } from './session.ts';
import type { Machine } from './site.ts';

export { MissingCliError } from './backends/setup.ts';

export type AgentsOptions = {
  /** Each an absolute path, or a name on the `PATH`. */
  cli: { claude?: string; codex?: string };
  /** The souls whose CLIs must be there from the start; by default, one with no front matter. Others are sought on use. */
  souls?: SoulCli[];
  /** The current price of a model whose CLI reports no cost. */
  priceOf?: (model: string) => Price | undefined;
  /** The `AGENT_` variables, without the prefix. */
  env: Record<string, string>;
  /** `PATH`, locale and time zone. */
  inherited: Record<string, string>;
  /** Folders that no job may see: Banto's own, the user's home and their runtime folder. */
  hidden: string[];
  /** Where Brains' homes, prompt files and sockets go. */
  scratch: string;
  log: Log;
};

/** Finds the CLIs and proves the sandbox. Throws a `SetupError` for a bad setting: a `MissingCliError` for a missing CLI. */
export async function createAgents(options: AgentsOptions): Promise<Agents> {
  const { cli, env, inherited, hidden, scratch, log, priceOf = () => undefined } = options;
  const searchPath = env.PATH ?? inherited.PATH;
  const backends = new Map<string, Backend>([
    ['claude', createClaude({ cli: cli.claude, env, searchPath })],
    ['codex', createCodex({ cli: cli.codex, env, searchPath, priceOf })],
    ['command', createCommand({ env, searchPath })],
  ]);
  for (const soul of options.souls ?? [{ id: 'brain', backend: 'claude' }])
    await backends.get(soul.backend)?.verify(soul);
  await mkdir(scratch, { recursive: true });
  const swept = sweepFolders(scratch);
  const sandbox = await chooseSandbox({ hidden, searchPath, scratch });
  const machine: Machine = {
    sandbox,
    env,
    inherited,
    scratch,
    backendOf({ id, backend }) {
      const found = backends.get(backend);
      if (found) return found;
      throw new Error(`The soul ${id} has the unknown backend "${backend}". Use ${[...backends.keys()].join(', ')}.`);
    },
  };

  const sessions = new Set<Session>();
  const steerable = new Map<string, Dialogue>();
  const underWay = new Map<AbortController, Promise<unknown>>();
  let closed = false;

  async function untilClosed<T>(signal: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const closing = new AbortController();
    if (closed) closing.abort();
    const result = work(AbortSignal.any([signal, closing.signal]));
    underWay.set(closing, result);
    return result.finally(() => underWay.delete(closing));
  }

  return {
    sandbox: sandbox.status,
    open(context) {
      const session = openSession(machine, context, () => sessions.delete(session));
      sessions.add(session);
      if (closed) void session.close();
      return session;
    },
    async run(run, signal) {
      const outcome = await untilClosed(signal, (either) =>
        runJob(machine, run, either, (dialogue) => {
          steerable.set(run.key, dialogue);
          run.onProgress({ steps: 0, doing: '' });
        }),
      );
      steerable.delete(run.key);
      log.debug({ run: run.key, ...outcome.usage, ...(!outcome.ok && outcome.failure) }, 'A run ended');
      return outcome;
    },
    steer: async (key, text) => steerable.get(key)?.add(text) ?? false,
    check: (command, view, signal) => untilClosed(signal, (either) => runCheck(machine, command, view, either)),
    async close() {
      closed = true;
      for (const closing of underWay.keys()) closing.abort();
      await Promise.all([swept, ...underWay.values(), ...[...sessions].map((session) => session.close())]);
    },
  };
}
