import { envLineFaults, langOf, mergeEnv, readEnvLines } from '../config/env.ts';
import { noting } from '../config/faults.ts';
import { ownSecrets } from '../config/secrets.ts';
import type { Invocation } from './invocation.ts';

/** The variables in force, as far as they can be read: set-up has to work where the settings don't load. */
export function variablesOf({ folder, env: given }: Invocation) {
  const unread: string[] = [];
  const lines = noting(unread, () => readEnvLines(folder)) ?? [];
  const [env, saved] = [mergeEnv(lines, given), mergeEnv(lines, {})];
  const secrets = [env, saved].flatMap(ownSecrets);
  /** The fault of `.env`, if any, for which a variable may not have the value that was meant. */
  const doubted = (key: string) => unread[0] ?? envLineFaults(lines, env, []).find((fault) => fault.includes(key));
  return { env, saved, lang: langOf(env), secrets, doubted };
}
