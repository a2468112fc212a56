import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { globSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFailed, onTestFinished } from 'vitest';
import { program, type Setup } from '../../support/banto.ts';
import { claudeCli } from '../../support/model/index.ts';
import { startRedis } from '../../support/redis.ts';
import { open } from '../story.ts';

type Hiring = { machine?: string; env?: Record<string, string>; yaml?: string };

/** A running Banto with a Redis, and a way to start `mac` workers. Those on one `machine` share its temporary folder. */
export async function openShop({ tls, ...setup }: Setup & { tls?: boolean } = {}) {
  const redis = await startRedis({ tls });
  const banto = await open({ ...setup, env: redis.env });
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'banto-w-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));

  /** Starts a worker with its own folder and key, and no Discord. */
  function launch(name: string, { machine = 'studio', env, yaml = '' }: Hiring = {}) {
    const [folder, home, TMPDIR] = [join(root, name), join(root, `${name}-home`), join(root, machine)];
    for (const path of [folder, home, TMPDIR]) mkdirSync(path, { recursive: true });
    writeFileSync(join(folder, 'banto.yaml'), yaml);
    const model = {
      AGENT_ANTHROPIC_BASE_URL: banto.model.url,
      AGENT_ANTHROPIC_API_KEY: `sk-ant-made-up-key-of-${name}`,
    };
    const child = spawn(process.execPath, [program, 'worker', '--label', 'mac'], {
      cwd: folder,
      env: { PATH: process.env.PATH, HOME: home, TMPDIR, BANTO_CLAUDE: claudeCli, ...model, ...redis.env, ...env },
    });
    const exited = once(child, 'close');
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    onTestFailed(() => console.error(`${name}:\n${output}`));
    async function end(signal: NodeJS.Signals) {
      child.kill(signal);
      return (await exited)[0];
    }
    onTestFinished(() => end('SIGKILL'));
    return {
      exited,
      end,
      output: () => output,
      freeze: () => child.kill('SIGSTOP'),
      thaw: () => child.kill('SIGCONT'),
      results: () => globSync(join(folder, '.banto/workers/mac-1/results/*.tar')),
    };
  }

  async function hire(name: string, hiring?: Hiring) {
    const worker = launch(name, hiring);
    await expect.poll(worker.output).toContain('The worker has started');
    return worker;
  }

  /** The worker that made each of a job's model requests. */
  const callers = (job: string) =>
    banto.requestsOf(job).map(({ headers }) => /key-of-(\w+)/.exec(String(headers['x-api-key']))?.[1]);

  return { ...banto, banto, redis, launch, hire, callers };
}
