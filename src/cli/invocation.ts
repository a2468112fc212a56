import { parseArgs, type ParseArgsOptionsConfig } from 'node:util';
import { type Env, envLineFaults, langOf, mergeEnv, readEnvLines } from '../config/env.ts';
import { noting } from '../config/faults.ts';
import { ownSecrets } from '../config/secrets.ts';

/** Where and how a subcommand was run. */
export type Invocation = { folder: string; env: NodeJS.ProcessEnv; args: string[] };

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

/** A subcommand's flags, or its exit code after the usage has been printed. No argument is echoed: it may be a key. */
export function readFlags<const Options extends ParseArgsOptionsConfig>(
  args: string[],
  options: Options,
  usage: string,
) {
  if (args.includes('--help') || args.includes('-h')) {
    process.stdout.write(usage);
    return 0;
  }
  try {
    const { values } = parseArgs({ args, options });
    if (!('wait' in values) || /^\d{1,6}$/.test(String(values.wait))) return values;
  } catch {
    // The usage says what is allowed.
  }
  process.stderr.write(usage);
  return 2;
}

/** Text without the control characters by which a name from outside could drive the terminal. */
export const printable = (text: string): string => text.replace(/(?!\n)[\p{Cc}\p{Bidi_Control}]/gu, ' ');

/** Whether agents would run on one person's subscription, which may not serve anybody else. */
export const onSubscription = (env: Env): boolean =>
  Boolean(env.AGENT_CLAUDE_CODE_OAUTH_TOKEN) && !env.AGENT_ANTHROPIC_API_KEY && !env.AGENT_ANTHROPIC_AUTH_TOKEN;
