#!/usr/bin/env node
import { enableCompileCache } from 'node:module';
import { SetupError } from './core/setup-error.ts';

const USAGE = `Usage: banto <command>

  start              Run Banto in the current folder
  send MESSAGE       Send a message to the Banto that runs in this folder
  check FILE.jsonl   Compare what replies say with what they do
`;

/** Each is loaded only when it is used, and gives the exit code. */
const subcommands = new Map<string, (args: string[]) => Promise<number>>([
  ['start', async () => (await import('./cli/start.ts')).start(process.cwd(), process.env)],
  ['send', async (args) => (await import('./cli/send.ts')).send(process.cwd(), args)],
  ['check', async (args) => (await import('./cli/check.ts')).check(args)],
]);

async function main([name = '', ...args]: string[]): Promise<number> {
  const subcommand = subcommands.get(name);
  if (subcommand) return subcommand(args);
  const asked = ['help', '--help', '-h'].includes(name);
  (asked ? process.stdout : process.stderr).write(USAGE);
  return asked ? 0 : 2;
}

enableCompileCache();
try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  process.stderr.write(`${error.message}\n`);
  process.exitCode = 1;
}
// Whatever a library still has open must not keep a finished command alive.
process.stdout.write('', () => process.stderr.write('', () => process.exit()));
