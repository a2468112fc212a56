import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { program } from '../../support/banto.ts';
import { bash, claudeCli, hang, reply, steps } from '../../support/model/index.ts';
import { processesWith, stubborn } from '../../support/processes.ts';
import { sandboxTest } from '../../support/sandbox.ts';
import { open, prepare, spawning, summary, when } from '../story.ts';
import { answers, ask, echoes, noRetries, postsWith } from './setup.ts';

/** `MANY_JOBS=100` makes the long run. */
const JOBS = Number(process.env.MANY_JOBS ?? 3);

test('a second Banto is refused; a message that was being answered at two crashes is set aside until a yes', async () => {
  const banto = await open(noRetries());
  const { discord, model } = banto;
  expect(await banto.launch().exited).toBe(1);
  expect([banto.output(), discord.gateway.identifies]).toEqual([expect.stringContaining('already running'), 1]);

  banto.agents.brain = when([/^ask poison/m, hang], ['', echoes]);
  discord.say('ask poison');
  for (const calls of [1, 2]) {
    await expect.poll(() => model.requests.length).toBe(calls);
    await banto.kill();
    await banto.start();
  }
  const card = await banto.card('set aside');
  await ask(banto, 'other');
  expect(JSON.stringify(banto.requestsOf('brain').at(-1).messages)).not.toContain('poison');
  banto.agents.brain = echoes;
  discord.react(card, '✅');
  await discord.waitFor('Re poison.');
});

test('of two interrupted jobs, one resumes by itself, and the one with network waits for a yes', async () => {
  const banto = await open(noRetries());
  const { discord, model } = banto;
  banto.jobs['*'] = hang;
  await spawning(banto, { id: 'inside' }, { id: 'outside', network: true });
  await Promise.all(['inside', 'outside'].map((id) => model.waitFor(({ job }) => job === id)));
  await banto.kill();
  banto.jobs['*'] = () => reply('Done.');
  await banto.start();

  const card = await banto.card(/Resume `outside`[^]*may have acted outside/);
  await discord.waitFor('Verdict on `inside`: **verified**');
  expect(banto.requestsOf('outside')).toHaveLength(1);
  discord.react(card, '✅');
  await discord.waitFor('Verdict on `outside`: **verified**');
  expect(banto.requestsOf('outside').at(-1).fresh).toContain('was interrupted');
});

sandboxTest(
  'a full disk stops Banto with one message, and with room again it answers what it could not record',
  async () => {
    const banto = await prepare(noRetries());
    const { discord, folder } = banto;
    banto.agents.brain = echoes;
    mkdirSync(join(folder, '.banto'));
    const script =
      'exec 2>&1; mount -t tmpfs -o size=16m tmpfs .banto; "$@"; echo "exit $?"; rm .banto/filler; read go; exec "$@"';
    const shell = spawn('unshare', ['-Urm', 'sh', '-c', script, 'sh', process.execPath, program, 'start'], {
      cwd: folder,
      env: { PATH: process.env.PATH, HOME: banto.home },
      detached: true,
    });
    onTestFinished(() => void process.kill(-Number(shell.pid), 'SIGKILL'));
    let output = '';
    for (const stream of [shell.stdout, shell.stderr]) stream.on('data', (chunk) => (output += chunk));
    await discord.ready();
    await ask(banto, 'before');
    await discord.command('status');

    const filler = join(`/proc/${shell.pid}/root`, folder, '.banto/filler');
    expect(() => writeFileSync(filler, Buffer.alloc(16 * 2 ** 20))).toThrow(/ENOSPC/);
    discord.say('ask full');
    await expect.poll(() => output).toContain('exit 1');
    expect(output.replace(/^\{.*\n/gm, '')).toMatch(/\nBanto stopped because [^\n]*free some space[^\n]*\nexit 1\n$/);
    expect(output).not.toMatch(/^\s+at /m);
    discord.gateway.drop({ resume: false });
    shell.stdin.write('\n');
    await discord.waitFor('Re full.');
    await ask(banto, 'after');
    expect(answers(banto)).toEqual(['Re before.', 'Re full.', 'Re after.']);
  },
);

test('Banto goes on when the reader of its log has gone', async () => {
  const banto = await prepare(noRetries({ env: { BANTO_LOG_LEVEL: 'debug' } }));
  banto.agents.brain = echoes;
  const { child, exited } = banto.launch();
  onTestFinished(() => void child.kill('SIGKILL'));
  await once(child.stdout, 'data');
  child.stdout.destroy();
  await banto.discord.ready();
  await ask(banto, 'unlogged');
  child.kill('SIGTERM');
  expect(await exited).toBe(0);
});

sandboxTest(
  'jobs leave no process behind, not even a CLI that never exits, and touch no other',
  { timeout: 20_000 * (JOBS + 2) },
  async () => {
    const [left, bystander] = [randomUUID(), randomUUID()];
    const cli = join(mkdtempSync(join(tmpdir(), 'banto-cli-')), 'claude');
    const linger = `case "$*" in *stream-json*) exec sh -c 'sleep 600; :' ${left} ;; esac`;
    writeFileSync(cli, `#!/bin/sh\n'${claudeCli}' "$@"\n${linger}\n`, { mode: 0o755 });
    const other = spawn(process.execPath, ['-e', 'process.stdin.resume()', bystander]);
    onTestFinished(() => {
      other.kill();
      rmSync(dirname(cli), { recursive: true });
    });
    const path = `${dirname(claudeCli)}:${process.env.PATH}`;
    const banto = await open(noRetries({ path, env: { BANTO_CLAUDE: cli }, yaml: 'limits: { jobs: 2 }' }));
    const daemon = randomUUID();
    const alive = [];
    banto.jobs['*'] = steps(bash(`${stubborn(daemon)} sleep 0.2`), () => {
      alive.push(processesWith(daemon).length > 0);
      return reply('Done.');
    });
    await spawning(banto, ...Array.from({ length: JOBS }, (_, place) => ({ id: `j${place}` })));

    await summary(banto);
    await expect.poll(() => postsWith(banto, /^Verdict on .*\*\*verified/)).toHaveLength(JOBS);
    expect([alive, processesWith(daemon)]).toEqual([Array(JOBS).fill(true), []]);
    await banto.stop();
    expect([processesWith(left), processesWith(bystander).length]).toEqual([[], 1]);
  },
);

test('a silent job is shown as stalled, and ended at its deadline; time spent waiting for a person does not count', async () => {
  const banto = await open(noRetries({ yaml: 'limits: { job_minutes: 0.2 }' }));
  const { discord, model } = banto;
  banto.jobs.asker = ({ fresh }) => (fresh.includes('Blue') ? reply('Done.') : reply('', { ask: 'Which colour?' }));
  banto.jobs.silent = hang;
  await spawning(banto, { id: 'asker' });
  const question = await discord.waitFor('Which colour?');
  await spawning(banto, { id: 'silent' });

  const head = await discord.waitFor('Job `silent`: **failed (out of time)**');
  expect(head.edits.join()).toContain('stalled');
  await (
    await model.waitFor(({ job }) => job === 'silent')
  ).disconnected;
  discord.say('Blue', { channel: question.channel });
  await discord.waitFor('Verdict on `asker`: **verified**');
});
