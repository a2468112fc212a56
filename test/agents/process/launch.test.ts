import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { getPriority } from 'node:os';
import { text } from 'node:stream/consumers';
import { join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { launch } from '../../../src/agents/process/launch.ts';
import { bash, hang, steps } from '../../support/model/index.ts';
import { needBubblewrap } from '../../support/sandbox.ts';
import { never, processesWith, put, setUp, soul, temporary } from '../fixture.ts';

const source = (path) => JSON.stringify(new URL(`../../../src/agents/${path}`, import.meta.url).href);

/** Leaves behind a process, in a session of its own and deaf to SIGTERM, with the mark in its command line. */
const daemon = (mark, ready) =>
  `(setsid sh -c 'trap "" TERM HUP; touch ${ready}; for i in $(seq 60); do sleep 1; done' ${mark} >/dev/null 2>&1 &); until [ -e ${ready} ]; do sleep 0.01; done`;

function host(code: string) {
  const child = spawn(process.execPath, ['--input-type=module'], { env: {}, stdio: ['pipe', 'ignore', 'inherit'] });
  child.stdin.end(code);
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}

test('a CLI that ignores an interrupt is killed', async () => {
  const claude = put(join(temporary(), 'claude'), `#!/bin/sh\ntrap '' TERM; read line; touch "$0.asked"; sleep 600`);
  const { agents } = await setUp(undefined, { cli: { claude } });
  const session = agents.open({ soul, system: '' });
  const outcome = session.ask({ text: 'hi' }, never);
  await expect.poll(() => existsSync(`${claude}.asked`)).toBe(true);
  await session.close();
  expect([(await outcome).failure.kind, processesWith(claude)]).toEqual(['aborted', []]);
});

test('a command gives way to Banto', async () => {
  const child = launch({ command: ['/bin/sh', '-c', 'read go; ps -o nice= -p $$'], cwd: '/', env: {} });
  child.closeInput();
  expect(Number(await text(child.stdout))).toBe(Math.min(19, getPriority() + 10));
});

test('nothing outlives a Banto that is killed the moment it has spawned', async () => {
  const mark = randomUUID();
  const banto = host(`
    import { launch } from ${source('process/launch.ts')};
    for (let i = 0; i < 10; i++) launch({ command: ['/bin/sh', '-c', 'sleep 60; :', '${mark}'], cwd: '/', env: {} });
    process.kill(process.pid, 'SIGKILL');`);
  expect(await once(banto, 'exit')).toEqual([null, 'SIGKILL']);
  await expect.poll(() => processesWith(mark)).toEqual([]);
});

test('a sweep ends a marked descendant that left the group, and no other process', async () => {
  const folder = temporary();
  const unrelated = host('setInterval(() => {}, 1000)');
  // This `ps` lists only the processes of this test.
  put(
    join(folder, 'ps'),
    `#!/bin/sh\nfor pid in ${unrelated.pid} $(cat ${folder}/pid); do echo $pid $(tr '\\0' ' ' </proc/$pid/environ); done`,
  );
  const script = `setsid sh -c 'echo $$ >pid; echo ready; exec >/dev/null 2>&1; for i in $(seq 60); do sleep 1; done' ${folder} & sleep 60`;
  const child = launch({
    command: ['sh', '-c', script],
    cwd: folder,
    env: { PATH: `${folder}:/usr/bin:/bin` },
    sweep: true,
  });
  await once(child.stdout, 'data');
  expect(processesWith(folder)).toContain(Number(readFileSync(join(folder, 'pid'), 'utf8')));
  await child.end(0);
  await expect.poll(() => processesWith(folder)).toEqual([]);
  expect(unrelated.signalCode).toBeNull();
});

test('a command that cannot start says why', async () => {
  expect((await launch({ command: ['/missing'], cwd: '/', env: {} }).gone).stderr).toContain('/missing');
  expect((await launch({ command: ['true'], cwd: '/missing', env: {} }).gone).stderr).toContain('/missing');
});

describe('with bubblewrap', () => {
  beforeEach(needBubblewrap);

  test.for(['finishes', 'is aborted', 'is closed'])(
    'when a job %s, its whole tree is gone, and nothing else',
    async (how) => {
      const mark = randomUUID();
      const unrelated = host('setInterval(() => {}, 1000)');
      const held = Promise.withResolvers();
      const { agents, model, run } = await setUp(steps(bash(daemon(mark, 'out/ready')), () => held.promise));
      const stop = new AbortController();
      const outcome = run({}, stop.signal);
      await model.waitFor(({ step }) => step === 1);
      expect(processesWith(mark)).not.toEqual([]);
      if (how === 'finishes') held.resolve('Done.');
      if (how === 'is aborted') stop.abort();
      if (how === 'is closed') await agents.close();
      expect((await outcome).ok).toBe(how === 'finishes');
      expect([processesWith(mark), unrelated.exitCode, unrelated.signalCode]).toEqual([[], null, null]);
    },
  );

  test('an aborted check has not passed, and leaves nothing', async () => {
    const mark = randomUUID();
    const { agents, view, stage } = await setUp();
    const stop = new AbortController();
    const result = agents.check(`${daemon(mark, 'out/ready')}; sleep 60`, view, stop.signal);
    await expect.poll(() => existsSync(join(stage, 'ready'))).toBe(true);
    stop.abort();
    expect([(await result).passed, processesWith(mark)]).toEqual([false, []]);
  });

  test('a CLI that gives its result and never exits is reaped', async () => {
    const result = JSON.stringify({ type: 'result', subtype: 'success', is_error: false, result: 'Done.' });
    const claude = put(join(temporary(), 'claude'), `#!/bin/sh\ntrap '' TERM; read line; echo '${result}'; sleep 600`);
    const { run } = await setUp(undefined, { cli: { claude } });
    expect(await run()).toEqual({ ok: true, text: 'Done.', denied: [], usage: { contextTokens: 0 } });
    expect(processesWith(claude)).toEqual([]);
  });

  test('neither a job nor a Brain outlives a killed Banto, and the next start clears up after it', async () => {
    const mark = randomUUID();
    const { model, settings, job, root } = await setUp((request) =>
      request.job && !request.step ? bash(daemon(mark, 'out/ready')) : hang(),
    );
    const banto = host(`
    import { createAgents } from ${source('agents.ts')};
    const agents = await createAgents({ ...${JSON.stringify(settings)}, log: console });
    const job = { ...${JSON.stringify(job)}, onProgress() {} };
    const { signal } = new AbortController();
    await Promise.all([agents.run(job, signal), agents.open(job).ask({ text: 'hi' }, signal)]);`);
    await Promise.all([model.waitFor(({ step }) => step === 1), model.waitFor((request) => !request.job)]);
    expect(processesWith(mark)).not.toEqual([]);
    banto.kill('SIGKILL');
    await expect.poll(() => [...processesWith(mark), ...processesWith(root)]).toEqual([]);
    expect(readdirSync(settings.scratch)).not.toEqual([]);
    await (await setUp(undefined, {}, root)).agents.close();
    expect(readdirSync(settings.scratch)).toEqual([]);
  });
});
