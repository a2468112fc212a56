import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../config.ts';

/** The settings that the adapters are built from, by the names that people know them by. */
const AT_START = {
  discord: 'DISCORD_*',
  web: 'BANTO_PORT, BANTO_API_TOKEN',
  redis: 'BANTO_REDIS_URL, BANTO_REDIS_CA',
  workspace: 'BANTO_WORKSPACE',
  cli: 'BANTO_CLAUDE, BANTO_CODEX',
  agentEnv: 'AGENT_*',
  logLevel: 'BANTO_LOG_LEVEL',
  shared: 'shared',
} as const satisfies Partial<Record<keyof Config, string>>;

/** Edited settings as far as they can take effect in a running Banto, and the names of those that wait for a restart. */
export function withLiveSettings(running: Config, edited: Config): { live: Config; waiting: string[] } {
  const held = (Object.keys(AT_START) as (keyof typeof AT_START)[]).filter(
    (key) => !isDeepStrictEqual(running[key], edited[key]),
  );
  return {
    live: { ...edited, ...Object.fromEntries(held.map((key) => [key, running[key]])) },
    waiting: held.map((key) => AT_START[key]),
  };
}
