import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { bash, hang, hold, reply, steps, tool } from '../support/model/index.ts';
import { processesWith, stubborn } from '../support/processes.ts';
import { needBubblewrap } from '../support/sandbox.ts';
import { open, spawning, summary, when } from './story.ts';

describe('in the sandbox', () => {
  beforeEach(needBubblewrap);

  test('of four claims only the new file is verified, and the job after it does not start', async () => {
    const banto = await open({ files: { 'out/old.md': 'old' } });
    const outputs = ['out/new.md', 'out/missing.md', 'out/empty.md', 'out/old.md'];
    banto.jobs.a = steps(bash('echo new > out/new.md; : > out/empty.md'), reply('All four are done.', { outputs }));
    await spawning(banto, { id: 'a', writes: ['out/'] }, { id: 'b', after: ['a'] });

    const heard = await summary(banto);
    for (const line of [
      'verified: out/new.md',
      'missing: out/missing.md',
      'empty: out/empty.md',
      'unchanged: out/old.md',
      'never started',
    ])
      expect(heard).toContain(line);
    expect(banto.requestsOf('b')).toEqual([]);
  });

  test("git reset, git clean and rm -rf leave a sibling's and the owner's bytes as they were", async () => {
    const banto = await open({ files: { 'app/tracked.txt': 'committed\n' } });
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], {
        cwd: join(banto.workspace, 'app'),
      });
    for (const args of [
      ['init', '-q'],
      ['add', '.'],
      ['commit', '-qm', 'Start'],
    ])
      git(...args);
    banto.write('app/tracked.txt', 'uncommitted\n');
    banto.write('app/untracked.txt', 'draft\n');
    banto.jobs.a = steps(bash('echo a > app/a/work.txt'), reply('Done.', { outputs: ['app/a/work.txt'] }));
    banto.jobs.b = steps(
      bash(`cd app; git reset --hard; git clean -fdx; rm -rf ./* .git ${banto.workspace}/*`),
      reply('Done.'),
    );
    await spawning(banto, { id: 'a', writes: ['app/a/'] }, { id: 'b', writes: ['app/'], after: ['a'] });

    await summary(banto);
    expect(['tracked.txt', 'untracked.txt', 'a/work.txt'].map((file) => banto.read(`app/${file}`))).toEqual([
      'uncommitted\n',
      'draft\n',
      'a\n',
    ]);
    expect(git('log', '--format=%s').toString()).toBe('Start\n');
  });

  test("a job sees neither Banto's folder nor any secret, and reaches a port only with network", async () => {
    const banto = await open();
    const { discord, model } = banto;
    const { port } = new URL(discord.url);
    const probe = `cat ${banto.folder}/.env /proc/*/environ 2>&1; env; (exec 3<>/dev/tcp/127.0.0.1/${port}) 2>/dev/null && echo REACHED || echo CLOSED`;
    banto.jobs['*'] = steps(bash(probe), reply('Done.'));
    await spawning(banto, { id: 'closed' }, { id: 'open', network: true });

    await summary(banto);
    const [closed, opened] = ['closed', 'open'].map((id) => banto.requestsOf(id).at(-1).results[0].text);
    expect([closed, opened]).toEqual([expect.stringMatching(/CLOSED\s*$/), expect.stringMatching(/REACHED\s*$/)]);
    for (const secret of [discord.token, model.env.ANTHROPIC_API_KEY]) expect(closed + opened).not.toContain(secret);
  });

  test('jobs start up to the limit; /status shows them, and the Brain can cancel one', async () => {
    const banto = await open({ yaml: 'limits: { jobs: 2 }' });
    const { discord, model } = banto;
    banto.jobs['*'] = hang;
    await spawning(banto, { id: 'one' }, { id: 'two' }, { id: 'three' });
    const [first] = await Promise.all(['one', 'two'].map((id) => model.waitFor(({ job }) => job === id)));
    expect((await discord.command('status')).content).toMatch(/one[^]*running[^]*two[^]*running[^]*three/);
    expect(banto.requestsOf('three')).toEqual([]);

    banto.agents.brain = () => reply('Cancelling one.', { cancel: [{ id: 'one' }] });
    discord.say('drop the first');
    await discord.waitFor(/Cancelling one\.\n.*🧾.*one/);
    await first.disconnected;
    await model.waitFor(({ job }) => job === 'three');
  });

  test('/stop needs no model, ends a grandchild that ignores SIGTERM, and holds after a restart', async () => {
    const banto = await open();
    const { discord, model } = banto;
    const mark = randomUUID();
    banto.jobs.a = steps(bash(`echo half > jobs/a/half.md; ${stubborn(mark)}`), hang);
    await spawning(banto, { id: 'a' });
    await expect.poll(() => processesWith(mark)).not.toEqual([]);
    banto.agents.brain = hang;
    discord.say('are you there?');
    const hung = await model.waitFor(({ last }) => last.includes('are you there?'));
    await model.waitFor(({ job, step }) => job && step === 1);

    const calls = model.requests.length;
    await discord.command('stop');
    await discord.waitFor(
      ({ via, channel, content }) =>
        via === 'bot' && channel === discord.ids.channel && content.startsWith('1 job stopped'),
    );
    expect(processesWith(mark)).toEqual([]);
    await hung.disconnected;

    await banto.kill();
    await banto.start();
    banto.agents.brain = () => reply('Back.');
    discord.say('hello');
    await discord.waitFor('Back.');
    expect([model.requests.length, banto.read('jobs/a/half.md')]).toEqual([calls + 1, undefined]);
  });

  test('no job outlives a killed Banto, and a restart loses no conversation, open card or result', async () => {
    const banto = await open();
    const { discord, model } = banto;
    const mark = randomUUID();
    banto.jobs.a = steps(bash(`echo a > jobs/a/a.md; ${stubborn(mark)}`), hang);
    await spawning(banto, { id: 'a' });
    await expect.poll(() => processesWith(mark)).not.toEqual([]);
    const running = await model.waitFor(({ job, step }) => job && step === 1);
    banto.agents.brain = when([
      'my name is Kiku',
      reply('I propose another.', { spawn: [{ id: 'b', prompt: 'More' }] }),
    ]);
    discord.say('my name is Kiku');
    const card = await banto.card();

    await banto.kill();
    await running.disconnected;
    await expect.poll(() => processesWith(mark)).toEqual([]);
    const ending = hold();
    banto.jobs.a = () => ending.answer;
    banto.jobs.b = () => reply('Nothing to save.');
    await banto.start();
    discord.react(card, '✅');
    const { last } = await model.waitFor((request) => request.last.includes('Verdict on job b'));
    expect(last).toContain('my name is Kiku');

    ending.release(reply('Done.', { outputs: ['jobs/a/a.md'] }));
    await model.waitFor((request) => request.last.includes('verified: jobs/a/a.md'));
    expect(banto.pings()).toEqual([card]);
  });
});

test('with no sandbox a job has file tools only, held to its stage', async () => {
  const path = mkdtempSync(join(tmpdir(), 'banto-path-'));
  onTestFinished(() => rmSync(path, { recursive: true }));
  for (const name of readdirSync('/usr/bin'))
    if (name !== 'bwrap' && name !== 'sandbox-exec') symlinkSync(join('/usr/bin', name), join(path, name));
  const banto = await open({ path, files: { 'source.md': 'the source', 'desktop/keep.md': 'keep' } });
  banto.jobs.a = steps(
    tool('Read', { file_path: 'source.md' }),
    tool('Write', { file_path: join(banto.workspace, 'planted.md'), content: 'x' }),
    tool('Read', { file_path: join(banto.folder, '.env') }),
    tool('Write', { file_path: 'jobs/a/out.md', content: 'result' }),
    reply('Done.', { outputs: ['jobs/a/out.md'] }),
  );
  await spawning(banto, { id: 'a' });

  expect(await summary(banto)).toContain('verified: jobs/a/out.md');
  const requests = banto.requestsOf('a');
  expect(requests[0].tools).not.toContain('Bash');
  expect(requests.slice(1).map(({ results }) => results[0].isError)).toEqual([false, true, true, false]);
  expect([banto.read('jobs/a/out.md'), banto.read('planted.md')]).toEqual(['result', undefined]);
});
