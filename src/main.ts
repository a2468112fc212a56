#!/usr/bin/env node
// A named import that an old Node lacks would fail before the message about its age.
import module from 'node:module';
import type { Invocation } from './cli/invocation.ts';
import { SetupError } from './core/setup-error.ts';

const USAGE = `Usage: banto <command>

  init               Set up .env: the bot, its channel, its owners and the model
  doctor [--live]    Check the set-up, and name the remedy for each fault
  start              Run Banto in the current folder
  worker --label L   Run on this machine the jobs that are sent to that label
  send MESSAGE       Send a message to the Banto that runs in this folder
  demo [--auto]      See Banto at work, with scripted agents and no account
  check FILE.jsonl   Compare what replies say with what they do
  service install    Write a systemd user unit or a launchd agent for this folder
  --version          Print the version
`;

/** Each is loaded only when it is used, and gives the exit code. */
const subcommands = new Map<string, () => Promise<(invocation: Invocation) => Promise<number>>>([
  ['init', async () => (await import('./cli/init/init.ts')).init],
  ['doctor', async () => (await import('./cli/doctor/doctor.ts')).doctor],
  ['start', async () => (await import('./cli/start.ts')).start],
  ['worker', async () => (await import('./cli/worker.ts')).worker],
  ['send', async () => (await import('./cli/send.ts')).send],
  ['demo', async () => (await import('./cli/demo/demo.ts')).demo],
  ['check', async () => (await import('./cli/check.ts')).check],
  ['service', async () => (await import('./cli/service/service.ts')).service],
  ['--version', async () => (await import('./cli/version.ts')).version],
]);

const isHelp = (word: string) => ['help', '--help', '-h'].includes(word);

function usage(asked: string): number {
  if (isHelp(asked)) process.stdout.write(USAGE);
  else process.stderr.write(`${USAGE}${asked ? '\nThere is no such command.\n' : ''}`);
  return isHelp(asked) ? 0 : 2;
}

function fail(message: string): number {
  process.stderr.write(`${message}\n`);
  return 1;
}

async function main([name = '', ...args]: string[]): Promise<number> {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 22 || (major === 22 && minor < 19))
    return fail(`Banto needs Node 22.19 or later, and this is ${process.version}. Install a newer Node.`);
  if (isHelp(name) && subcommands.has(args[0] ?? '')) return main([...args, '--help']);
  module.enableCompileCache();
  try {
    const subcommand = await subcommands.get(name)?.();
    return subcommand ? await subcommand({ folder: process.cwd(), env: process.env, args }) : usage(name);
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    return fail((await import('./config/checkout.ts')).asTyped(error.message, process.cwd()));
  }
}

// Node calls its SQLite experimental at every start, which nobody who runs Banto can act on.
const printers = process.listeners('warning');
process.removeAllListeners('warning').on('warning', (warning) => {
  if (warning.name !== 'ExperimentalWarning') for (const print of printers) print(warning);
});
process.exitCode = await main(process.argv.slice(2));
// Whatever a library still has open must not keep a finished command alive.
process.stdout.write('', () => process.stderr.write('', () => process.exit()));
