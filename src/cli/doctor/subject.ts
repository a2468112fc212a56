import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isProtocol, parseSoul, parseSouls, readSoulFiles, type SoulFiles } from '../../agents/souls/folder.ts';
import { loadConfig } from '../../config.ts';
import { agentVariables, variables } from '../../config/env.ts';
import { noting } from '../../config/faults.ts';
import { realPlace } from '../../config/folders.ts';
import { packageRoot } from '../../config/package-root.ts';
import { inspectDiscord } from '../../discord/setup/inspect.ts';
import type { Invocation } from '../invocation.ts';
import { variablesOf } from '../variables.ts';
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
  const files = noting(soulFaults, () => readSoulFiles(from));
  const souls = files && noting(soulFaults, () => parseSouls(files, from, packaged).souls);

  const { shape } = variables;
  const token = shape.DISCORD_TOKEN.safeParse(env.DISCORD_TOKEN).data;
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
    secrets: [...secrets, ...(config?.secrets ?? [])],
    config,
    settingFaults,
    hasSouls,
    souls,
    soulFaults,
    /** The souls whose CLIs and models are tried. */
    runnable: souls ?? survivors(files ?? new Map(), from),
    hidden: config?.hidden ?? [folder, home],
    /** No token is set, and no slip in `.env` hides one. */
    consoleOnly: !env.DISCORD_TOKEN && !doubted('DISCORD_TOKEN'),
    channel: shape.DISCORD_CHANNEL_ID.safeParse(env.DISCORD_CHANNEL_ID).data,
    owners: shape.DISCORD_OWNER_IDS.safeParse(env.DISCORD_OWNER_IDS).data,
    discord: inspector && { ...inspector, self: inspector.bot() },
  };
}

/** The souls that load one by one, or else a bare Brain. The packaged ones won't do: in a checkout they are these. */
function survivors(files: SoulFiles, folder: string) {
  const souls = [...files].flatMap(([name, saved]) =>
    isProtocol(name) ? [] : (noting([], () => parseSoul(name, saved, folder)) ?? []),
  );
  return souls.length > 0 ? souls : [parseSoul('brain.md', '---\nrole: brain\n---', folder)];
}
