import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { bash, hang, hold, reply, steps } from '../../support/model/index.ts';
import { needRedis } from '../../support/redis.ts';
import { needBubblewrap } from '../../support/sandbox.ts';
import { spawning, summary } from '../story.ts';
import { openShop } from './shop.ts';

beforeEach(needRedis);
beforeEach(needBubblewrap);

const yaml = 'resources: { app: { exclusive: true, on: mac } }\nworkers: { silence_seconds: 5 }';
const save = (job: string) => bash(`echo ${job} > jobs/${job}/out.md`);
const done = (job: string) => reply('Done.', { outputs: [`jobs/${job}/out.md`] });
const working = (id: string) => (request) => request.job === id && request.step === 1;

test('a killed worker fails its job once, and its neighbour takes the resource on', async () => {
  const { banto, model, hire, callers } = await openShop({ yaml: yaml.replace(': 5', ': 30') });
  const workers = { one: await hire('one'), two: await hire('two') };
  banto.jobs.a = steps(save('a'), hang);
  banto.jobs.b = steps(save('b'), done('b'));
  await spawning(banto, { id: 'a', resources: ['app'] }, { id: 'b', resources: ['app'] });
  await model.waitFor(working('a'));
  await workers[callers('a')[0]].end('SIGKILL');

  expect(await summary(banto)).toContain('its worker was lost');
  expect([callers('a').length, banto.read('jobs/a/out.md'), banto.read('jobs/b/out.md')]).toEqual([
    2,
    undefined,
    'b\n',
  ]);
});

test('a worker that is shut down ends its job, which fails and does not run again', async () => {
  const { banto, model, hire, callers } = await openShop();
  const worker = await hire('one');
  banto.jobs.a = steps(save('a'), hang);
  await spawning(banto, { id: 'a', on: 'mac' });
  await model.waitFor(working('a'));
  await hire('two');

  expect(await worker.end('SIGTERM')).toBe(0);
  expect(await summary(banto)).toContain('Its worker was shut down.');
  expect([callers('a'), banto.read('jobs/a/out.md'), worker.results()]).toEqual([['one', 'one'], undefined, []]);
});

test('a result that is gone from its worker before the host has it fails the job', async () => {
  const { banto, model, hire } = await openShop();
  const [worker, answer] = [await hire('one'), hold()];
  banto.jobs.a = steps(save('a'), () => answer.answer);
  await spawning(banto, { id: 'a', on: 'mac' });
  await model.waitFor(working('a'));
  await banto.stop();
  answer.release(done('a'));
  await expect.poll(worker.results).toHaveLength(1);
  await expect.poll(worker.output).toContain('Finished a job');
  rmSync(worker.results()[0]);
  await banto.start();

  expect(await summary(banto)).toContain('ended before it gave a result');
});

test('a worker whose connections are closed unanswered, as by a tunnel that is down, starts and says so', async () => {
  const tunnel = createServer((socket) => socket.resume().end()).listen(0, '127.0.0.1');
  onTestFinished(() => void tunnel.close());
  await once(tunnel, 'listening');
  const { hire } = await openShop();
  const worker = await hire('one', { env: { BANTO_REDIS_URL: `redis://127.0.0.1:${tunnel.address().port}` } });
  expect(worker.output()).toContain('Redis cannot be used');
});

test('a frozen worker keeps its resource from every machine until it thaws, and its late result is dropped', async () => {
  const { banto, discord, model, hire, callers } = await openShop({ yaml });
  const [sleeper, late] = [await hire('one'), hold()];
  banto.jobs.a = steps(save('a'), () => late.answer);
  banto.jobs.b = steps(save('b'), done('b'));
  await spawning(banto, { id: 'a', resources: ['app'] }, { id: 'b', resources: ['app'] });
  await model.waitFor(working('a'));
  await hire('two', { machine: 'laptop' });
  sleeper.freeze();
  late.release(done('a'));

  await discord.waitFor('Is `app` free?');
  banto.jobs.c = steps(save('c'), done('c'));
  await spawning(banto, { id: 'c', on: 'mac' });
  await summary(banto, 'c');
  expect(callers('b')).toEqual([]);

  sleeper.thaw();
  await summary(banto, 'a');
  await discord.waitFor('Verdict on `a`: **failed (its worker was lost)**');
  await expect.poll(sleeper.results).toEqual([]);
  expect([callers('a').length, banto.read('jobs/a/out.md'), banto.read('jobs/b/out.md')]).toEqual([
    2,
    undefined,
    'b\n',
  ]);
});

test("a stop that a frozen worker can't confirm says so, and its machine's lock outlasts the owner's word", async () => {
  const { banto, discord, model, hire, callers } = await openShop({ yaml });
  const sleeper = await hire('one');
  banto.jobs.a = steps(save('a'), hang);
  await spawning(banto, { id: 'a', resources: ['app'] });
  await model.waitFor(working('a'));
  const neighbour = await hire('two');
  sleeper.freeze();
  await discord.command('stop');
  expect((await discord.waitFor('did not confirm the stop of')).content).not.toContain('job stopped');

  discord.react(await discord.waitFor('Is `app` free?'), '✅');
  banto.jobs['*'] = ({ job, step }) => (step === 0 ? save(job) : done(job));
  await spawning(banto, { id: 'b', resources: ['app'] });
  await expect.poll(neighbour.output).toContain('"job":"b"');
  await spawning(banto, { id: 'c', on: 'mac' });
  await summary(banto, 'c');
  expect(callers('b')).toEqual([]);

  await sleeper.end('SIGKILL');
  expect(await summary(banto, 'b')).toContain('verified: jobs/b/out.md');
});

test('a run outlasts restarts of the host and of Redis, and its result a restart of the worker too', async () => {
  const { banto, model, redis, hire, callers } = await openShop();
  const [worker, answer] = [await hire('one'), hold()];
  banto.jobs.a = steps(save('a'), () => answer.answer);
  await spawning(banto, { id: 'a', on: 'mac' });
  await model.waitFor(working('a'));
  await hire('two', { machine: 'laptop' });
  await banto.stop();
  await redis.kill();
  await banto.start();
  await redis.start();
  await expect
    .poll(async () => (await banto.discord.command('status')).content, { interval: 250 })
    .toContain('1/4 jobs');

  await banto.kill();
  answer.release(done('a'));
  await expect.poll(worker.results).toHaveLength(1);
  await Promise.all([redis.kill(), worker.end('SIGKILL')]);
  await Promise.all([banto.start(), hire('one')]);
  await redis.start();

  expect(await summary(banto)).toContain('verified: jobs/a/out.md');
  expect(callers('a')).toEqual(['one', 'one']);
  await expect.poll(worker.results).toEqual([]);

  await redis.kill();
  banto.jobs.b = steps(save('b'), done('b'));
  await spawning(banto, { id: 'b', on: 'mac' });
  await redis.start();
  expect(await summary(banto, 'b')).toContain('verified: jobs/b/out.md');
  expect(callers('b')).toHaveLength(2);
}, 120_000);
