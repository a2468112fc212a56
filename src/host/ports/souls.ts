import type { Protocol } from '../../core/prompts/briefing.ts';
import type { Agent } from '../../core/settings.ts';

/** What a soul with `backend: command` runs, and all that it can reach besides a job's own grants. */
export type Program = {
  /** A program with its arguments, or a line for `/bin/sh`. */
  command: string[] | string;
  /** Ports on the host's loopback. */
  ports: number[];
  /** An API that it reaches through Banto, and the variables in which it looks for that address and for a key. */
  api?: { url: string; urlEnv: string; keyEnv?: string };
};

export type Soul = Agent & {
  model?: string;
  program?: Program;
  /** The CLI tools that a job with this soul is limited to. */
  tools?: string[];
  /** The CLI tools that a job with this soul may not use, as a Claude Code agent file lists them. */
  disallowedTools?: string[];
  /** A public URL, or the absolute path of an image. */
  avatar?: string;
  /** The Markdown below the front matter. */
  text: string;
  /** The line of the file on which `text` starts. */
  line: number;
};

/** The part of a soul that says which CLI to run, and how. */
export type SoulCli = Pick<Soul, 'id' | 'backend' | 'model' | 'program' | 'tools' | 'disallowedTools'>;

export type SoulPatch = { find?: string; text: string };

/** The `souls/` folder. */
export type Souls = {
  /** The last set that loaded without a fault. */
  all(): Soul[];
  protocol(): Protocol;
  /** What a patch would do to each agent's soul, as a unified diff, or why it does not apply. Changes nothing. */
  draft(agents: string[], patch: SoulPatch): Promise<{ ok: true; diff: string } | { ok: false; reason: string }>;
  /**
   * Patches every named soul or none, keeping the old files under `key`, and reloads. Safe to repeat.
   * Refused when the change would no longer be the one in `diff`, line numbers and context apart.
   */
  patch(
    key: string,
    agents: string[],
    patch: SoulPatch,
    diff: string,
  ): Promise<{ ok: true } | { ok: false; reason: string }>;
  /** One agent's soul as it stood on either side of the patch `key`. */
  around(key: string, agent: string): Promise<{ before: Soul; after: Soul }>;
  /** Takes a patch back, keeping later changes; a soul where that can't be done is skipped. Safe to repeat. */
  unpatch(key: string): Promise<{ restored: string[]; skipped: string[] }>;
};
