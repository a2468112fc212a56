import { expect, test } from 'vitest';
import { createWorld, SETTINGS } from '../world.ts';

const MINUTE = 60_000;

test('parallel runs cannot pass the daily cap together', () => {
  const world = createWorld({ limits: { usdPerJob: 4, usdPerDay: 10 } });
  world.spawn('a', 'b', 'c', 'd');
  expect(world.running()).toEqual(['a', 'b']);
  world.report('a', {}, { usd: 4 });
  expect(world.running()).toEqual(['b']);
  world.report('b', {}, { usd: 4 });
  expect([world.running(), world.runOf('c').budgetUsd]).toEqual([['c'], 2]);
});

function atCap() {
  const world = createWorld({ limits: { usdPerDay: 5 } });
  world.spawn('a', 'b', 'c');
  world.report('a', {}, { usd: 5 });
  return world;
}

test('at the cap jobs and schedules wait, the owner can chat, and one card offers more', () => {
  const world = atCap();
  world.say('remind me');
  world.answer('brain', 'Set.', { schedule: [{ id: 's', when: '2030-03-01T12:05', prompt: 'Tea' }] });
  world.pass(60 * MINUTE);
  expect([world.running(), world.turnOf(), world.notices('daily-cap').length]).toEqual([[], undefined, 1]);
  world.tap('daily-cap');
  expect(world.running()).toEqual(['b']);
  expect(world.heardBy()).toContain('Tea');
});

test('one yes lets work start, however far past the cap the day is', () => {
  const world = createWorld({ limits: { usdPerDay: 5 } });
  world.spawn('a', 'b');
  world.report('a', {}, { usd: 17 });
  world.tap('daily-cap');
  expect([world.running(), world.notices('daily-cap')]).toMatchObject([['b'], [{ cap: 5, more: 15 }]]);
});

test('the next day they go on by themselves, and the offer lapses', () => {
  const world = atCap();
  world.pass(12 * 60 * MINUTE);
  expect([world.running(), world.posts('daily-cap')[0].answer]).toEqual([['b'], { withdrawn: 'settled' }]);
});

test("a job's cap covers all its runs", () => {
  const world = createWorld();
  world.spawn('a');
  world.report('a', { ask: 'More?' }, { usd: 3 });
  world.say('yes', { channel: world.threadOf('a') });
  expect(world.runOf('a').budgetUsd).toBe(2);
  world.report('a', { ask: 'More?' }, { usd: 2 });
  world.say('yes', { channel: world.threadOf('a') });
  expect(world.ending('a')).toEqual({ as: 'failed', why: 'budget' });
});

test('with no caps a run has no budget', () => {
  const world = createWorld({ limits: { usdPerJob: undefined, usdPerDay: undefined } });
  world.spawn('a');
  expect(world.runOf('a')).not.toHaveProperty('budgetUsd');
});

test('a usage limit gives one silent notice, and work resumes at its end, across a restart; cancelled work does not', () => {
  const world = createWorld();
  world.spawn('a', 'b');
  world.say('hello');
  const resetsAt = world.now + 35 * MINUTE;
  for (const id of ['a', 'b']) world.failRun(id, 'usage-limit', { resetsAt });
  world.failTurn('brain', 'usage-limit', { resetsAt });
  world.command('stop', { job: 'b' });
  world.boot();
  world.pass(34 * MINUTE);
  expect([world.running(), world.turnOf()]).toEqual([[], undefined]);
  world.pass(MINUTE);
  expect([world.running(), world.posts('outage').map(({ volume }) => volume)]).toEqual([['a'], ['silent']]);
  expect(world.heardBy()).toContain('hello');
});

test('overload is tried again at growing intervals, with one notice', () => {
  const world = createWorld();
  world.say('hello');
  const waits = Array.from({ length: 3 }, () => {
    world.failTurn('brain', 'overloaded');
    const wait = world.owed('tick')[0].at - world.now;
    world.pass(wait);
    return wait;
  });
  expect([waits, world.notices('outage').length]).toEqual([[5000, 10_000, 20_000], 1]);
});

test('bad credentials hold the work, with one notice and no retry, until a restart', () => {
  const world = createWorld();
  world.say('hello');
  world.failTurn('brain', 'credentials');
  world.say('anyone?');
  world.pass(86_400_000);
  expect([world.turnOf(), world.pings()]).toEqual([undefined, ['credentials']]);
  world.boot();
  expect(world.heardBy()).toContain('hello');
});

test('an over-long context is taken again in a fresh one', () => {
  const world = createWorld();
  world.say('hello');
  const { epoch } = world.turnOf().conversation;
  world.failTurn('brain', 'context-too-long');
  expect(world.turnOf().conversation.epoch).not.toBe(epoch);
});

test("one command soul's outage does not hold up another, which runs another program", () => {
  const world = createWorld({ agents: SETTINGS.agents.map((agent) => ({ ...agent, backend: 'command' })) });
  world.say('hello');
  world.failTurn('brain', 'overloaded');
  world.say('overseer: hello');
  expect(world.owed('turn').map(({ conversation }) => conversation.agent)).toEqual(['overseer']);
});
