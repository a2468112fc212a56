import type { Outcome } from '../../core/model/outcome.ts';
import type { Agents, Prompt, Run } from '../../host/ports/agents.ts';
import type { SoulCli } from '../../host/ports/souls.ts';
import type { Child } from '../process/launch.ts';
import type { Gateway, Upstream } from '../sandbox/gateway.ts';

/** A CLI that is being talked to. */
export type Dialogue = {
  /** Sends a message, and resolves once that and everything added to it has been answered. Never rejects. */
  ask(prompt: Prompt): Promise<Outcome>;
  /** Adds to the `ask` under way. False when there is none, or the CLI can't be added to. */
  add(text: string): boolean;
  alive(): boolean;
  /** Ends the `ask` under way, as aborted, and then the CLI. Resolves once its tree is gone. */
  end(): Promise<void>;
};

/** What a command needs from the sandbox beyond its own program: files to read or run, and ports of the host. */
export type Needs = { programs?: string[]; ports?: number[] };

/** Where a CLI runs. Whatever it hands out lasts as long as the dialogue. */
export type Site = {
  /** The CLI's own writable folder. */
  home: string;
  cwd: string;
  sandbox: Agents['sandbox'];
  /** Writes a file that the CLI can read and not change, and gives its path. */
  save(name: string, content: string | Uint8Array): Promise<string>;
  /** Serves the model on a Unix socket, which commands started afterwards can reach. */
  serveOnSocket(upstream: Upstream): Promise<Gateway & { path: string }>;
  /** Serves the model on a loopback port, which commands started afterwards can reach. */
  serveOnPort(upstream: Upstream): Promise<Gateway & { url: string }>;
  /** Starts a command there. `env` is added to the site's own. */
  start(command: string[], env: Record<string, string>, needs?: Needs): Promise<Child>;
};

/** What every backend is built from. */
export type BackendOptions = {
  /** The `AGENT_` variables, without the prefix. */
  env: Record<string, string>;
  searchPath: string | undefined;
};

/** One kind of CLI. Its methods may throw; a `FailureError` gives the failure its kind. */
export type Backend = {
  /** Whether its `chat` is trusted to have no tools, and so runs outside the sandbox, holding the real credential. */
  trustedChat: boolean;
  /** Throws a `SetupError` when the soul's CLI is missing or one of its settings is bad. */
  verify(soul: SoulCli): Promise<void>;
  /** Starts a CLI that can't reach the user's files. */
  chat(context: Parameters<Agents['open']>[0], site: Site): Promise<Dialogue>;
  /** Starts a job's CLI; `resumed` says that it found the context of an earlier run, and so has the briefing. */
  work(run: Run, site: Site): Promise<{ dialogue: Dialogue; resumed: boolean }>;
};
