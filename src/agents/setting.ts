import type { Agents } from '../host/ports/agents.ts';
import type { Soul } from '../host/ports/souls.ts';
import type { Backend } from './backends/backend.ts';
import type { Sandbox } from './sandbox/sandbox.ts';

/** What sessions, jobs and checks have in common. */
export type Setting = {
  /** Throws for a backend that Banto doesn't have. */
  backendOf(soul: Soul): Backend;
  sandbox: Sandbox & { status: Agents['sandbox'] };
  /** The `AGENT_` variables, without the prefix. */
  env: Record<string, string>;
  /** `PATH`, locale and time zone. */
  inherited: Record<string, string>;
  scratch: string;
};
