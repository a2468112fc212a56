import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { z } from 'zod';
import { ALL_CREDENTIALS } from './credentials.ts';
import { nearest, slipFor } from './spelling.ts';
import { plain, readTextFile } from './text-file.ts';
import { discordId, list, oneOf } from './values.ts';

export type Env = Record<string, string>;

const required = (fix: string) => z.string(`is not set. ${fix}`);
const address = z.url({ protocol: /^https?$/, error: 'must be an address that starts with http:// or https://.' });
const free = z.string().optional();

const discord = z.object({
  DISCORD_TOKEN: z
    .string()
    .regex(/^(Bot )?[!-~]+$/, 'holds a space or a character that no token has. Copy it again.')
    .transform((token) => token.replace(/^Bot /, '')),
  DISCORD_CHANNEL_ID: required('Give the id of the main channel.')
    .transform((id): unknown => id)
    .pipe(discordId),
  DISCORD_OWNER_IDS: required('Give the user ids of those who may talk and approve, separated by commas.')
    .transform((ids): unknown => [...new Set(ids.match(/[^\s,;、，]+/g) ?? [ids])])
    .pipe(list(discordId)),
});

/** Banto's own variables. */
export const variables = z.object({
  ...discord.partial().shape,
  DISCORD_API_URL: address
    .transform((url) => url.replace(/\/+$/, ''))
    .refine((url) => !/\/v\d+$/.test(url), 'must not end in a version. Remove the last part, such as /v10.')
    .optional(),
  BANTO_WORKSPACE: free,
  BANTO_LANG: oneOf('en', 'ja').optional(),
  BANTO_LOG_LEVEL: oneOf('debug', 'info', 'warn', 'error', 'silent').default('info'),
  BANTO_CLAUDE: free,
  BANTO_TRANSCRIBE_URL: address.optional(),
  BANTO_TRANSCRIBE_KEY: free,
  BANTO_TRANSCRIBE_MODEL: z.string().default('whisper-1'),
  BANTO_PORT: z
    .string()
    .refine((port) => /^\d+$/.test(port) && Number(port) < 65536, 'must be a port up to 65535, or 0 for any free one.')
    .transform(Number)
    .optional(),
  BANTO_API_TOKEN: z
    .string()
    .regex(/^[!-~]{6,}$/, 'must be 6 or more ASCII characters with no space. Remove it to have one generated.')
    .optional(),
  BANTO_CODEX: free,
  BANTO_REDIS_URL: z
    .url({
      protocol: /^rediss?$/,
      error: 'must be an address such as rediss://:password@host:6379, or redis:// without TLS.',
    })
    .optional(),
  BANTO_REDIS_CA: free,
});

/** The schema for these variables: with a Discord token, the channel and the owners are required. */
export const variablesFor = (env: Env): z.ZodType<z.infer<typeof variables>> =>
  env.DISCORD_TOKEN ? variables.extend(discord.shape) : variables;

/** The variables that never reach an agent. */
export const OWN_SECRETS = ['DISCORD_TOKEN', 'BANTO_API_TOKEN', 'BANTO_TRANSCRIBE_KEY', 'BANTO_REDIS_URL'];

/** The variables that send a credential somewhere other than its usual address. */
export const ADDRESSES = ['DISCORD_API_URL', 'AGENT_ANTHROPIC_BASE_URL', 'AGENT_OPENAI_BASE_URL'];

const KNOWN = [...Object.keys(variables.shape), ...ALL_CREDENTIALS, ...ADDRESSES];

/** The lines of a `.env`, trimmed: given `KEY= ` with a space after it, parseEnv takes the next line for the value. */
export const envLines = (saved: string): string[] =>
  plain(saved)
    .split('\n')
    .map((line) => line.trim());

export const readEnvLines = (folder: string): string[] => envLines(readTextFile(join(folder, '.env'), '.env') ?? '');

/** `.env` with the real environment over it. An empty value is unset. */
export function mergeEnv(lines: string[], processEnv: NodeJS.ProcessEnv): Env {
  const entries = [...Object.entries(parseEnv(lines.join('\n'))), ...Object.entries(processEnv)];
  return Object.fromEntries(
    entries.map(([key, value = '']) => [key.trim(), value.trim()]).filter(([, value]) => value),
  );
}

/** What parseEnv would pass over or cut short in silence. Other programs' keys are not judged. */
export function envLineFaults(lines: string[], env: Env, resourceKeys: string[]): string[] {
  const unset = KNOWN.filter((key) => !(key in env));
  return lines.flatMap((line, index) => {
    const [, key, equals, value = ''] = /^(?:export\s+)?(\w+)\s*(=?)\s*(.*)/.exec(line) ?? [];
    if (key === undefined) return [];
    const fault = (what: string) => [`.env: line ${index + 1}: ${key} ${what}`];
    if (!KNOWN.includes(key) && !resourceKeys.includes(key)) {
      const meant = key.startsWith('BANTO_') ? nearest(key, KNOWN, 100) : slipFor(key, unset);
      if (meant) return fault(`is not a setting. Did you mean ${meant}?`);
      if (!key.startsWith('AGENT_')) return [];
    }
    if (!equals) return fault(`has no "=". Write ${key}=value.`);
    if (/^[“”‘’]/.test(value)) return fault('is in curly quotes. Use straight ones (") or none.');
    if (/^["'`]/.test(value) && env[key] === value) return fault('opens a quote that it does not close. Close it.');
    if (/^[^\s"'`#]+#/.test(value)) return fault('holds a "#", which starts a comment. Put the value in quotes.');
    return [];
  });
}

/** What every agent CLI gets: the `AGENT_` variables without their prefix, and the few that are inherited. */
export function agentVariables(env: Env): { agentEnv: Env; inherited: Env } {
  const entries = Object.entries(env);
  return {
    agentEnv: Object.fromEntries(
      entries.flatMap(([key, value]) => (/^AGENT_./.test(key) ? [[key.slice(6), value]] : [])),
    ),
    inherited: Object.fromEntries(entries.filter(([key]) => /^(PATH|LANG|LANGUAGE|LC_[A-Z]+|TZ)$/.test(key))),
  };
}

/** The language of the runtime's own words: `BANTO_LANG`, or else the locale's. */
export const langOf = (env: Env): 'en' | 'ja' =>
  /^ja(?![a-z])/i.test(env.BANTO_LANG ?? env.LC_ALL ?? env.LC_MESSAGES ?? env.LANG ?? '') ? 'ja' : 'en';
