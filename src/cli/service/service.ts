import { spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { searchFolders } from '../../agents/process/which.ts';
import { asTyped } from '../../config/checkout.ts';
import { agentVariables, type Env, mergeEnv } from '../../config/env.ts';
import { packageRoot } from '../../config/package-root.ts';
import { SetupError } from '../../core/setup-error.ts';
import { LABEL } from '../../core/worker/worker.ts';
import { type Invocation, misused, printable, readArguments } from '../invocation.ts';
import { variablesOf } from '../variables.ts';
import { launchdAgent, type Service, systemdUnit } from './units.ts';
import { serviceWords, type Words } from './words.ts';

const FLAGS = {
  for: { type: 'string', pattern: /^(systemd|launchd)$/ },
  worker: { type: 'string', pattern: new RegExp(LABEL, 'i') },
  print: { type: 'boolean' },
} as const;

type Installation = { file: string; text: string; folders: string[]; next: string };

/** `banto service install`: writes the service file for this folder, and starts nothing. */
export async function service(invocation: Invocation): Promise<number> {
  const { lang, saved } = variablesOf(invocation);
  const words = serviceWords[lang];
  const read = readArguments(invocation.args, FLAGS, words.usage);
  if (typeof read === 'number') return read;
  if (read.positionals.join(' ') !== 'install') return misused(words.usage);
  const { values: flags } = read;
  const label = flags.worker?.toLowerCase();
  const manager = flags.for ?? (process.platform === 'darwin' ? 'launchd' : 'systemd');

  const shell = mergeEnv([], invocation.env);
  const wanted = describe(invocation.folder, shell, label);
  const unfit = [wanted.folder, wanted.node, wanted.program, ...Object.values(wanted.env)].find((text) =>
    /\p{Cc}/u.test(text),
  );
  if (unfit) throw new SetupError(words.unfit(JSON.stringify(unfit)));
  const home = shell.HOME ?? homedir();
  const { file, text, folders, next } =
    manager === 'systemd' ? forSystemd(wanted, home, shell, words) : forLaunchd(wanted, home, words);
  if (flags.print) {
    process.stdout.write(text);
    return 0;
  }
  try {
    for (const folder of folders) await mkdir(folder, { recursive: true });
    await writeFile(file, text, { mode: 0o644 });
  } catch (error) {
    throw new SetupError(words.unwritable(file, String(error)));
  }

  const unsaved = Object.keys(shell).filter((key) => /^(DISCORD|BANTO|AGENT)_/.test(key) && shell[key] !== saved[key]);
  const lines = [
    words.wrote(file),
    ...(existsSync(join(wanted.folder, '.env'))
      ? []
      : [asTyped(label ? words.noWorkerEnv : words.noEnv, wanted.folder)]),
    ...(unsaved.length > 0 ? [words.unsaved(unsaved)] : []),
    next,
  ];
  process.stdout.write(`${printable(lines.join('\n\n'))}\n`);
  return 0;
}

function describe(folder: string, shell: Env, label?: string): Service {
  const slug = basename(folder)
    .toLowerCase()
    .match(/[a-z\d]+/g)
    ?.join('-')
    .slice(0, 40);
  // Two folders of one name are two services.
  const digest = hash('sha256', folder).slice(0, 6);
  // npm adds a node_modules/.bin for every folder above this one, and anybody could make that of /tmp later.
  const kept = searchFolders(shell.PATH).filter((each) => !each.endsWith('/node_modules/.bin') || existsSync(each));
  const PATH = [...new Set([...kept, dirname(process.execPath)])].join(delimiter);
  const { NODE_EXTRA_CA_CERTS } = shell;
  return {
    name: ['banto', slug === 'banto' ? '' : slug, label && `worker-${label}`, digest].filter(Boolean).join('-'),
    folder,
    node: process.execPath,
    program: join(packageRoot, 'dist/main.js'),
    args: label ? ['worker', `--label=${label}`] : ['start'],
    env: { ...agentVariables(shell).inherited, PATH, ...(NODE_EXTRA_CA_CERTS && { NODE_EXTRA_CA_CERTS }) },
  };
}

function forSystemd(wanted: Service, home: string, shell: Env, words: Words): Installation {
  const { XDG_CONFIG_HOME: config = '' } = shell;
  const folder = join(isAbsolute(config) ? config : join(home, '.config'), 'systemd/user');
  const { stdout } = spawnSync('systemctl', ['--version'], { env: wanted.env, encoding: 'utf8', timeout: 10_000 });
  const version = Number(/^systemd (\d+)/.exec(stdout ?? '')?.[1] ?? 0);
  return {
    file: join(folder, `${wanted.name}.service`),
    text: systemdUnit(wanted, version),
    folders: [folder],
    next: words.systemd(wanted.name),
  };
}

function forLaunchd(wanted: Service, home: string, words: Words): Installation {
  const [agents, logs] = [join(home, 'Library/LaunchAgents'), join(home, 'Library/Logs')];
  return {
    file: join(agents, `${wanted.name}.plist`),
    text: launchdAgent(wanted, join(logs, `${wanted.name}.log`)),
    folders: [agents, logs],
    next: words.launchd(wanted.name),
  };
}
