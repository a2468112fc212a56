import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { z } from 'zod';
import { type BantoYaml, bantoYaml, readBantoYaml, zoneNamed } from './config/banto-yaml.ts';
import { isBilled } from './config/credentials.ts';
import {
  agentVariables,
  type Env,
  envLineFaults,
  langOf,
  mergeEnv,
  readEnvLines,
  variables,
  variablesFor,
} from './config/env.ts';
import { checked, noting } from './config/faults.ts';
import { absolute, exposure, programAt, realPlace, targetPath, tidy } from './config/folders.ts';
import { resolveResources, type Resource, resourceFaults, resourceSecrets } from './config/resources.ts';
import { ownSecrets } from './config/secrets.ts';
import { watchFolder } from './config/watch.ts';
import type { Limits } from './core/settings.ts';
import { SetupError } from './core/setup-error.ts';
import type { Price } from './host/ports/agents.ts';
import type { RedisAddress } from './host/ports/workers.ts';

/** The settings of one Banto folder. Every folder is absolute and real, and may not exist yet. */
export type Config = {
  folder: string;
  home: string;
  store: string;
  memory: string;
  workspace: string;
  /** Absent when there is no token. */
  discord?: { token: string; channelId: string; owners: string[]; apiUrl?: string };
  /** The console and the API. With no port, the default one or else any that is free; with no token, one is made. */
  web: { port?: number; token?: string };
  /** Absent on a single machine. */
  redis?: RedisAddress;
  workers: { silenceSeconds: number };
  lang: 'en' | 'ja';
  /** An absolute path, or a name to look for on `PATH`. */
  cli: { claude?: string; codex?: string };
  /** The `AGENT_` variables, without that prefix. */
  agentEnv: Env;
  /** `PATH`, the locale and `TZ`. */
  inherited: Env;
  /** The folders that no job may see. */
  hidden: string[];
  /** The shared folders as agents write them, and their real places in the same order. */
  shared: { written: string[]; real: string[] };
  resources: Record<string, Resource>;
  /** By `Target.path`. */
  repos: Record<string, { check?: string }>;
  limits: Limits;
  /** By model, for backends that report tokens and no cost. */
  prices: Record<string, Price>;
  timeZone: string;
  quietHours?: { from: string; to: string };
  heartbeat?: string;
  transcription?: { url: string; key?: string; model: string };
  retention: { stageDays: number; historyDays: number };
  logLevel: z.infer<typeof variables>['BANTO_LOG_LEVEL'];
  /** Every secret value in the settings. */
  secrets: string[];
};

/** Reads `.env`, the environment and `banto.yaml`. Throws one SetupError with a line for each fault. */
export function loadConfig(path: string, processEnv: NodeJS.ProcessEnv): Config {
  const folder = realPlace(resolve(path));
  const home = realPlace(resolve(processEnv.HOME || homedir()));
  const faults: string[] = [];
  const lines = noting(faults, () => readEnvLines(folder));
  const env = mergeEnv(lines ?? [], processEnv);
  const own = lines && noting(faults, () => checked(variablesFor(env), env, '.env'));
  const yaml = noting(faults, () => checked(bantoYaml, readBantoYaml(folder), 'banto.yaml'));
  const resourceKeys = Object.values(yaml?.resources ?? {}).flatMap((resource) => resource.env);
  faults.unshift(...envLineFaults(lines ?? [], env, resourceKeys));
  if (lines && yaml) faults.push(...resourceFaults(yaml.resources, env));

  const workspace = realPlace(absolute(env.BANTO_WORKSPACE ?? 'workspace', folder, home));
  const placeOf = (written: string) => realPlace(absolute(written, workspace, home));
  const shared = new Map(yaml?.shared.map((written) => [placeOf(written), tidy(written)]));
  const exposed = exposure(workspace, { folder, home });
  if (exposed)
    faults.push(`${env.BANTO_WORKSPACE ? '.env: BANTO_WORKSPACE' : 'The workspace'} (${workspace}) ${exposed}`);
  for (const [real, written] of exposed ? [] : shared) {
    const fault = exposure(real, { folder, home });
    if (fault) faults.push(`banto.yaml: shared (${written}) ${fault}`);
  }
  if (!own || !yaml || faults.length > 0) throw new SetupError(faults.join('\n'));

  const { agentEnv, inherited } = agentVariables(env);
  const { DISCORD_TOKEN: token, DISCORD_CHANNEL_ID: channelId, DISCORD_OWNER_IDS: owners } = own;
  const { BANTO_TRANSCRIBE_URL: url, BANTO_REDIS_URL: redis, BANTO_REDIS_CA: ca } = own;
  const program = (name?: string) => name && programAt(name, { folder, home });
  return {
    folder,
    home,
    store: realPlace(join(folder, '.banto')),
    memory: realPlace(join(folder, 'memory')),
    workspace,
    discord: token && channelId && owners ? { token, channelId, owners, apiUrl: own.DISCORD_API_URL } : undefined,
    web: { port: own.BANTO_PORT, token: own.BANTO_API_TOKEN },
    redis: redis ? { url: redis, ca: ca && absolute(ca, folder, home) } : undefined,
    workers: { silenceSeconds: yaml.workers.silence_seconds },
    lang: langOf(env),
    cli: { claude: program(own.BANTO_CLAUDE), codex: program(own.BANTO_CODEX) },
    agentEnv,
    inherited,
    hidden: [...new Set([folder, home, realPlace(resolve(env.XDG_RUNTIME_DIR ?? home))])],
    shared: { written: [...shared.values()], real: [...shared.keys()] },
    resources: resolveResources(yaml.resources, env, { folder, home }),
    repos: Object.fromEntries(
      Object.entries(yaml.repos).map(([at, repo]) => [targetPath(placeOf(at), workspace), repo]),
    ),
    limits: limitsOf(yaml.limits, isBilled(env)),
    prices: yaml.prices,
    timeZone: zoneNamed(yaml.timezone ?? env.TZ ?? '') ?? zoneNamed(hostZone()) ?? 'UTC',
    quietHours: yaml.quiet_hours,
    heartbeat: yaml.heartbeat,
    transcription: url ? { url, key: own.BANTO_TRANSCRIBE_KEY, model: own.BANTO_TRANSCRIBE_MODEL } : undefined,
    retention: { stageDays: yaml.retention.stage_days, historyDays: yaml.retention.history_days },
    logLevel: own.BANTO_LOG_LEVEL,
    secrets: [...new Set([...ownSecrets(env), ...resourceSecrets(yaml.resources, env)])],
  };
}

/** Loads the settings again after each edit of `banto.yaml` or `.env`, until the returned function is called. */
export function watchConfig(
  { folder, secrets }: Config,
  processEnv: NodeJS.ProcessEnv,
  onChange: (config: Config) => void,
  onInvalid: (message: string) => void,
): () => void {
  // A secret that has left the settings may still be held by a live job.
  return watchFolder(folder, {
    wanted: (name) => name === 'banto.yaml' || name === '.env',
    onInvalid,
    onChange() {
      const faults: string[] = [];
      const config = noting(faults, () => loadConfig(folder, processEnv));
      if (!config) return onInvalid(faults.join('\n'));
      secrets = [...new Set([...secrets, ...config.secrets])];
      onChange({ ...config, secrets });
    },
  });
}

const hostZone = () => new Intl.DateTimeFormat().resolvedOptions().timeZone ?? '';

function limitsOf(limits: BantoYaml['limits'], billed: boolean): Limits {
  return {
    jobs: limits.jobs,
    depth: limits.depth,
    treeJobs: limits.tree_jobs,
    relayTurns: limits.relay_turns,
    jobMinutes: limits.job_minutes,
    usdPerJob: limits.usd_per_job ?? (billed ? 5 : undefined),
    usdPerDay: limits.usd_per_day ?? (billed ? 50 : undefined),
    contextTokens: limits.context_tokens,
  };
}
