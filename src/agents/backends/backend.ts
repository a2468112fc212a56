import type { Outcome } from '../../core/model/outcome.ts';
import type { Agents, Prompt, Run } from '../../host/ports/agents.ts';
import type { Child } from '../process/launch.ts';
import type { Upstream } from '../sandbox/gateway.ts';

/** A CLI that is being talked to. */
export type Dialogue = {
  /** Sends a message, and resolves once that and everything added to it has been answered. Never rejects. */
  ask(prompt: Prompt): Promise<Outcome>;
  /** Adds to the `ask` under way. False when there is none. */
  add(text: string): boolean;
  alive(): boolean;
  /** Ends the `ask` under way, as aborted, and then the CLI. Resolves once its tree is gone. */
  end(): Promise<void>;
};

/** Where a CLI runs. */
export type Site = {
  /** For files that the CLI has to read. It lasts as long as the dialogue, and a job can't change it. */
  files: string;
  /** The CLI's own writable folder. */
  home: string;
  /** Starts a command there, confined if it is a job's. `env` is added to the site's own. */
  start(command: string[], env: Record<string, string>): Promise<Child>;
};

export type JobSite = Site & {
  /** False when nothing confines the CLI but its own rules. */
  sandboxed: boolean;
  /** The Unix socket on which the model answers, with no credential needed. */
  modelSocket: string;
};

/** One vendor's CLI. Its methods may throw; a `Refusal` gives the failure its kind. */
export type Backend = {
  /** Where the gateway sends a job's model calls. */
  upstream: Upstream;
  /** Starts a CLI with no tools. */
  chat(context: Parameters<Agents['open']>[0], site: Site): Promise<Dialogue>;
  /** Starts a job's CLI; `resumed` says that it found the context of an earlier run, and so has the briefing. */
  work(run: Run, site: JobSite): Promise<{ dialogue: Dialogue; resumed: boolean }>;
};
