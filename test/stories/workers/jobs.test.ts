import { randomBytes, randomUUID } from 'node:crypto';
import { readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { bash, hang, hold, reply, steps } from '../../support/model/index.ts';
import { processesWith, stubborn } from '../../support/processes.ts';
import { needRedis } from '../../support/redis.ts';
import { needBubblewrap } from '../../support/sandbox.ts';
import { open, spawning, summary, when } from '../story.ts';
import { openShop } from './shop.ts';

beforeEach(needRedis);
beforeEach(needBubblewrap);

test('a job waits for a worker, takes its files there over TLS, and is verified and published on the host', async () => {
  const photo = randomBytes(700_000);
  const files = {
    'ref/写真.bin': photo,
    'doc/a.md': 'a\n',
    'doc/old/b.md': 'b\n',
    'out/taken.md': 'mine',
    'private.md': 'x',
  };
  const { banto, discord, hire, launch, redis, callers } = await openShop({ files, tls: true });
  const work = `cp ref/写真.bin out/copy.bin; echo more >> doc/a.md; rm -r doc/old; echo new > out/taken.md; : > out/empty.md
    ln -s /etc/passwd out/link; echo no > ref/new.md; echo hi > desktop/note.md; ls`;
  const outputs = ['out/copy.bin', 'doc/a.md', 'out/missing.md', 'out/empty.md'];
  banto.jobs.a = steps(bash(work), reply('Done.', { outputs }));
  const card = await spawning(banto, { id: 'a', on: 'mac', writes: ['out/'], edits: ['doc/'], scans: ['ref/'] });
  expect(card.content).toMatch(/on machine\s+mac/);
  await discord.waitFor('no worker for `mac` is online');

  const refusals = [
    launch('stranger', { env: { BANTO_REDIS_URL: redis.url.replace(redis.password, 'wrong-password') } }),
    launch('doubter', { env: { BANTO_REDIS_CA: '' } }),
  ];
  for (const { exited } of refusals) expect((await exited)[0]).toBe(1);
  expect(refusals.map(({ output }) => output())).toEqual([
    expect.stringMatching(/WRONGPASS/),
    expect.stringMatching(/certificate/),
  ]);

  const worker = await hire('one');
  const heard = await summary(banto);
  for (const line of [
    'verified: out/copy.bin',
    'verified: doc/a.md',
    'deleted: doc/old/b.md',
    'missing: out/missing.md',
    'empty: out/empty.md',
  ])
    expect(heard).toContain(line);
  expect(readFileSync(join(banto.workspace, 'out/copy.bin')).equals(photo)).toBe(true);
  const published = [
    'doc/a.md',
    'doc/old',
    'out/taken.md',
    'out/taken (2).md',
    'out/link',
    'ref/new.md',
    'desktop/note.md',
  ];
  expect(published.map(banto.read)).toEqual(['a\nmore\n', undefined, 'mine', 'new\n', undefined, undefined, 'hi\n']);
  expect(banto.requestsOf('a').at(-1)?.results[0]?.text).not.toContain('private.md');
  expect(discord.posts().filter(({ content }) => content.includes('tried to'))).toEqual([]);
  expect(callers('a')).toEqual(['one', 'one']);
  expect(banto.requestsOf('brain').at(-1)?.system).toContain('Labels of other machines: mac');
  expect((await discord.command('status')).content).toMatch(/\[workers]\nmac: \S+\s+0\/4 jobs/);
  expect((await discord.command('cost')).content).toMatch(/\$0\.(?!00)\d+ a\n/);
  await expect.poll(worker.results).toEqual([]);
  await banto.launch(['doctor']).exited;
  expect(banto.output()).toContain('Workers: mac is online');
}, 120_000);

test('a job goes on after a question on another worker, and after its child on the same one', async () => {
  const { banto, discord, hire, callers } = await openShop();
  const first = await hire('one');
  banto.jobs.kid = steps(bash('echo kid > jobs/a/kid/k.md'), reply('Done.', { outputs: ['jobs/a/kid/k.md'] }));
  banto.jobs.a = (request) => {
    const [command, actions] = request.last.includes('jobs/a/kid/k.md')
      ? ['cat jobs/a/a.md jobs/a/kid/k.md > jobs/a/all.md', { outputs: ['jobs/a/all.md'] }]
      : request.last.includes('Blue.')
        ? ['echo blue >> jobs/a/a.md', { outputs: ['jobs/a/a.md'], spawn: [{ id: 'kid', prompt: 'Help' }] }]
        : ['cat jobs/pre/p.md > jobs/a/a.md', { ask: 'Which colour?' }];
    return request.results.length > 0 ? reply('Noted.', actions) : bash(command);
  };
  banto.jobs.pre = steps(bash('echo draft > jobs/pre/p.md'), reply('Done.', { outputs: ['jobs/pre/p.md'] }));
  await spawning(banto, { id: 'pre' }, { id: 'a', on: 'mac', after: ['pre'] });
  await discord.waitFor('Which colour?');
  expect(await first.end('SIGTERM')).toBe(0);
  await hire('two');
  discord.say('Blue.', { channel: await banto.thread('a') });

  expect(await summary(banto, 'a')).toContain('verified: jobs/a/all.md');
  expect(banto.read('jobs/a/all.md')).toBe('draft\nblue\nkid\n');
  expect(callers('a')).toEqual(['one', 'one', 'two', 'two', 'two', 'two']);
  expect(banto.requestsOf('a')[2]?.first).toContain('Which colour?');
  expect(banto.requestsOf('a')[4]?.step).toBe(1);
});

test('what the owner told a running job is still known when another worker carries it on', async () => {
  const { banto, discord, model, hire } = await openShop();
  const [first, held] = [await hire('one'), hold()];
  banto.jobs.a = ({ fresh, last }) =>
    last.includes('Large.')
      ? reply('Done.')
      : fresh.includes('Make it green.')
        ? reply('Noted.', { ask: 'Which size?' })
        : held.answer;
  await spawning(banto, { id: 'a', on: 'mac' });
  await model.waitFor(({ job }) => job === 'a');
  const channel = await banto.thread('a');
  const said = discord.say('Make it green.', { channel });
  await discord.until(() => said.reactions.some(({ emoji }) => emoji === '📨'));
  held.release(bash('true'));
  await discord.waitFor('Which size?');
  await first.end('SIGTERM');
  await hire('two');
  discord.say('Large.', { channel });

  await summary(banto, 'a');
  expect(banto.requestsOf('a').at(-1)?.first).toContain('Make it green.');
});

test('a resource takes its job to its worker, which shows progress, is steered and stopped, and keeps its secrets', async () => {
  const yaml = 'resources: { app: { exclusive: true, on: mac, env: [APP_TOKEN] } }';
  const { banto, discord, model, hire, redis } = await openShop({ yaml });
  const [secret, mark, first] = [`token-${randomUUID()}`, randomUUID(), hold()];
  const client = new Redis(redis.url, { lazyConnect: true });
  const monitor = await client.monitor();
  onTestFinished(() => [monitor, client].forEach((each) => each.disconnect()));
  let traffic = '';
  monitor.on('monitor', (_time, args) => (traffic += args.join(' ')));
  await hire('one', { yaml, env: { APP_TOKEN: secret } });
  banto.jobs.a = steps(bash(`echo $APP_TOKEN # ${secret}`), () => first.answer, hang);
  await spawning(banto, { id: 'a', resources: ['app'] });

  expect((await model.waitFor(({ job, step }) => job === 'a' && step === 1)).results[0]?.text).toContain(secret);
  await discord.waitFor(/Latest: `Bash echo/);
  discord.say('Make it green.', { channel: await banto.thread('a') });
  await expect.poll(() => traffic).toContain('"taken":true');
  first.release(bash(`echo half > jobs/a/half.md; ${stubborn(mark)}`));
  expect((await model.waitFor(({ job, step }) => job === 'a' && step === 2)).fresh).toContain('Make it green.');
  expect(processesWith(mark)).not.toEqual([]);

  await discord.command('stop');
  await discord.waitFor('1 job stopped');
  expect([processesWith(mark), banto.read('jobs/a/half.md')]).toEqual([[], undefined]);
  for (const hidden of [secret, 'made-up-key', discord.env.DISCORD_TOKEN]) expect(traffic).not.toContain(hidden);
});

test('files too large to travel end the job with the limit, either way', async () => {
  const { banto, hire } = await openShop({ files: { 'big/video.mov': '' } });
  truncateSync(join(banto.workspace, 'big/video.mov'), 513 * 2 ** 20);
  await hire('one');
  banto.jobs.back = steps(bash('truncate -s 513M jobs/back/video.mov'), reply('Done.'));
  await spawning(banto, { id: 'out', on: 'mac', scans: ['big/'] }, { id: 'back', on: 'mac' });

  expect((await summary(banto)).match(/more than 512 MiB/g)).toHaveLength(2);
  expect(banto.requestsOf('out')).toEqual([]);
});

test('on one machine, agents are not told of "on", and it is refused with the reason', async () => {
  const banto = await open();
  banto.agents.brain = when(['Go', reply('Here it is.', { spawn: [{ id: 'a', prompt: 'Work', on: 'mac' }] })]);
  banto.discord.say('Go');
  await banto.discord.waitFor('no workers are set up');
  expect(banto.requestsOf('brain')[0]?.system).not.toContain('"on"');
});
