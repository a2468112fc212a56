import type { Outcome } from '../../core/model/outcome.ts';
import type { Soul, SoulCli } from './souls.ts';
import type { View } from './workspace.ts';

export type Prompt = { text: string; images?: { mediaType: string; data: Uint8Array }[] };

/** What a model costs, in dollars a million tokens. */
export type Price = { input: number; cachedInput: number; output: number };

/** One context of an agent that has no tools. */
export type Session = {
  /** Takes one turn; one at a time. Never rejects. After a failure or an abort the session is no longer alive. */
  ask(prompt: Prompt, signal: AbortSignal): Promise<Outcome>;
  alive(): boolean;
  close(): Promise<void>;
};

/** What reaches the holder of a resource, and no other job. */
export type Access = {
  env: Record<string, string>;
  /** MCP servers by name, in the shape of an entry of `.mcp.json`. */
  mcp: Record<string, unknown>;
  sockets: string[];
  /** Ports on the host's loopback. */
  ports: number[];
};

export type Progress = {
  /** Tool calls so far in this run. */
  steps: number;
  /** The latest one in a few words, such as `Write notes/a.md`; empty before the first. */
  doing: string;
};

export type Run = {
  /** Names this run to `steer`. */
  key: string;
  soul: SoulCli;
  /** Added to the CLI's own system prompt. */
  system: string;
  /** The job's first message. It is not sent again when the context of an earlier run is found in `view.home`. */
  briefing: string;
  /** What has happened since the last run. It follows the briefing when that has to be sent. */
  continuation?: string;
  view: View;
  network: boolean;
  access: Access;
  budgetUsd?: number;
  /** Called as soon as the run can be steered, and then on every sign of life, many times a second. Must not throw. */
  onProgress: (progress: Progress) => void;
};

/** Agent CLIs as child processes. None of them outlives Banto. */
export type Agents = {
  /** How jobs are confined, as proved by a self-test; with `none`, `why` gives the cause and its remedy. */
  sandbox: { kind: 'bubblewrap' | 'seatbelt' } | { kind: 'none'; why: string };
  /** Starts a context, which holds the turns of `history` as if they had just been taken. */
  open(options: { soul: Soul; system: string; history?: { input: string; reply: string }[] }): Session;
  /** Runs a job until it has replied to everything sent to it. Never rejects; resolves once its whole tree is gone. */
  run(run: Run, signal: AbortSignal): Promise<Outcome>;
  /** Hands text to a running job. False when that run will not answer it. */
  steer(key: string, text: string): Promise<boolean>;
  /** Runs a shell command in a sandbox with no network, and gives the end of its output. Needs a sandbox. */
  check(command: string, view: View, signal: AbortSignal): Promise<{ passed: boolean; output: string }>;
  /** Ends every child process. */
  close(): Promise<void>;
};
