import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parseSouls, readSoulFiles } from '../../agents/souls/folder.ts';
import { loadConfig } from '../../config.ts';
import { agentVariables, variables } from '../../config/env.ts';
import { noting } from '../../config/faults.ts';
import { realPlace } from '../../config/folders.ts';
import { inspectDiscord } from '../../discord/setup/inspect.ts';
import { packageRoot } from '../../config/package-root.ts';
import { type Invocation, variablesOf } from '../invocation.ts';
import { doctorWords } from './words.ts';

export type Subject = ReturnType<typeof readSubject>;

/** What the checks look at. Each part is read by itself, so that a fault in one leaves the others to be checked. */
export function readSubject(invocation: Invocation, scratch: string) {
  const { env, lang, secrets, doubted } = variablesOf(invocation);
  const folder = realPlace(invocation.folder);
  const home = realPlace(env.HOME ?? homedir());
  const settingFaults: string[] = [];
  const config = noting(settingFaults, () => loadConfig(folder, invocation.env));

  const soulFaults: string[] = [];
  const packaged = join(packageRoot, 'souls');
  const hasSouls = existsSync(join(folder, 'souls'));
  const from = hasSouls ? join(folder, 'souls') : packaged;
  const souls = noting(soulFaults, () => parseSouls(readSoulFiles(from), from, packaged).souls);

  const { shape } = variables;
  const token = shape.DISCORD_TOKEN.safeParse(env.DISCORD_TOKEN).data?.replace(/^Bot /, '');
  const address = shape.DISCORD_API_URL.safeParse(env.DISCORD_API_URL);
  // A token that was meant for a proxy must not go to Discord because the proxy's line has a slip in it.
  const sure = address.success && !doubted('DISCORD_API_URL');
  const inspector = token && sure ? inspectDiscord({ token, apiUrl: address.data }) : undefined;

  return {
    words: doctorWords[lang],
    folder,
    home,
    /** A temporary folder, so that nothing is written where a running Banto keeps its state. */
    scratch,
    env,
    doubted,
    ...agentVariables(env),
    secrets: [...secrets, ...(config?.secrets ?? [])].sort((a, b) => b.length - a.length),
    config,
    settingFaults,
    hasSouls,
    souls,
    soulFaults,
    /** The souls whose CLIs and models are tried: the packaged ones while the folder's own don't load. */
    runnable: souls ?? parseSouls(readSoulFiles(packaged), packaged, packaged).souls,
    hidden: config?.hidden ?? [folder, home],
    channel: shape.DISCORD_CHANNEL_ID.safeParse(env.DISCORD_CHANNEL_ID).data,
    owners: shape.DISCORD_OWNER_IDS.safeParse(env.DISCORD_OWNER_IDS).data,
    discord: inspector && { ...inspector, self: inspector.bot() },
  };
}
