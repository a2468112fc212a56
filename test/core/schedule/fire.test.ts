import { expect, test } from 'vitest';
import { createWorld, SETTINGS } from '../world.ts';

const HOUR = 3_600_000;

function scheduled(when, settings = {}, from?) {
  const world = createWorld(settings);
  if (from) world.now = Date.parse(from);
  world.say('remind me');
  world.answer('brain', 'Set.', { schedule: [{ id: 's', when, prompt: 'Tea' }] });
  return world;
}

/** The times at which the Brain is woken in the next few days. */
function firings(world, days) {
  const times = [];
  const end = world.now + days * 24 * HOUR;
  for (let tick = world.owed('tick')[0]; tick?.at <= end; tick = world.owed('tick')[0]) {
    world.pass(tick.at - world.now);
    times.push(new Date(world.now).toISOString().slice(5, 16));
    world.answer('brain', 'Time for tea.');
  }
  return times;
}

test.each([
  ['a time in Tokyo', '2030-03-02T09:00', 'Asia/Tokyo', undefined, ['03-02T00:00']],
  ['a time with its own offset', '2030-03-02T09:00:00-05:00', 'Asia/Tokyo', undefined, ['03-02T14:00']],
  [
    'a daily run as clocks go forward',
    '0 9 * * *',
    'America/New_York',
    '2030-03-09T00:00Z',
    ['03-09T14:00', '03-10T13:00', '03-11T13:00'],
  ],
  [
    'one in the hour that is skipped',
    '30 2 * * *',
    'America/New_York',
    '2030-03-09T00:00Z',
    ['03-09T07:30', '03-10T07:00', '03-11T06:30'],
  ],
  [
    'one in the hour that comes twice',
    '30 1 * * *',
    'America/New_York',
    '2030-11-02T00:00Z',
    ['11-02T05:30', '11-03T05:30', '11-04T06:30'],
  ],
])('%s fires once, on time', (_, when, timeZone, from, times) => {
  const world = scheduled(when, { timeZone }, from);
  expect(firings(world, 3)).toEqual(times);
  expect(world.pings()).toHaveLength(times.length);
});

test.each(['2020-01-01T09:00', '2030-02-31T09:00', 'tomorrow', '09:00', '61 * * * *'])(
  '%s is refused with the reason',
  (when) => {
    const world = scheduled(when);
    expect(world.state.schedules.size).toBe(0);
    expect(world.heardBy()).toContain('REFUSED schedule');
  },
);

test('runs that were slept through become one, marked late', () => {
  const world = scheduled('0 * * * *');
  world.now += 3.5 * HOUR;
  world.boot();
  expect(world.heardBy()).toContain('running late');
  world.answer('brain', 'Tea.');
  expect([world.turnOf(), world.notices('late').length]).toEqual([undefined, 1]);
});

test('a schedule never overlaps itself, and pauses, with one notice, when its jobs keep being blocked', () => {
  const world = scheduled('*/5 * * * *');
  for (const id of ['a', 'b', 'c']) {
    world.pass(300_000);
    world.answer('brain', 'Here.', { spawn: [{ id, prompt: 'Work' }] });
    world.pass(400_000);
    expect(world.turnOf()).toBeUndefined();
    world.report(id, {}, { denied: ['Bash'] });
    world.answer('brain', 'Blocked.');
  }
  world.pass(24 * HOUR);
  expect([world.turnOf(), world.notices('schedule-paused').length]).toEqual([undefined, 1]);
  expect(world.notices('schedule-held')).toEqual([]);
  world.command('retry', { job: 's' });
  world.pass(300_000);
  expect(world.heardBy()).toContain('Tea');
});

test('a schedule that an unanswered card holds back says so once, and runs when the card is answered', () => {
  const world = scheduled('0 9 * * *');
  for (const id of ['a', 'b']) {
    world.pass(world.state.schedules.get('s').next - world.now);
    world.answer('brain', 'Here.', { spawn: [{ id, prompt: 'Work', network: true }] });
    world.pass(72 * HOUR);
    expect(world.turnOf()).toBeUndefined();
    world.tap('plan', 'no');
    world.answer('brain', 'Very well.');
    expect(world.heardBy()).toContain('running late');
    world.answer('brain', 'Tea.');
  }
  expect(world.notices('schedule-held').map(({ jobs }) => jobs)).toEqual([['a'], ['b']]);
});

test('a heartbeat costs nothing with no tasks, and posts nothing with nothing to say', () => {
  const world = createWorld({ heartbeat: '0 * * * *' });
  world.pass(24 * HOUR);
  expect(world.turnOf()).toBeUndefined();
  world.tasks = true;
  world.pass(HOUR);
  world.answer('brain', '');
  expect(world.notices('said')).toEqual([]);
});

test('quiet hours hold pings for one digest', () => {
  const world = createWorld({ quietHours: { from: '23:00', to: '07:00' } });
  world.pass(13 * HOUR);
  world.spawn('done');
  world.report('done', {}, { usd: 1.5 });
  world.propose('a', 'b');
  expect(world.pings()).toEqual([]);
  world.pass(6 * HOUR);
  expect(world.pings()).toEqual(['digest']);
  expect(world.notices('digest')).toMatchObject([
    { tally: { ended: 1, verified: 1, usd: 1.5 }, waiting: [{ kind: 'plan', about: 'a, b' }] },
  ]);
});

const NIGHTS = { quietHours: { from: '23:00', to: '07:00' } };

test.each([
  ['2030-03-02T05:00', 'ping'],
  ['0 5 * * *', 'ping'],
  ['0 * * * *', 'silent'],
  ['0 */5 * * *', 'silent'],
])('in quiet hours, the answer to %s is a %s', (when, volume) => {
  const world = scheduled(when, NIGHTS, '2030-03-02T04:30Z');
  world.pass(HOUR / 2);
  world.answer('brain', 'Time for tea.');
  expect(world.posts('said').at(-1).volume).toBe(volume);
});

test('a reminder pings once, however many turns it takes', () => {
  const world = scheduled('2030-03-01T13:00');
  world.pass(HOUR);
  world.answer('brain', '', { read_files: [{ path: 'tea.md' }] });
  world.answer('brain', 'Time for tea.', { cancel: [{ id: 'nothing' }] });
  world.answer('brain', 'There was nothing to cancel.');
  expect(world.posts('said').map(({ volume }) => volume)).toEqual(['normal', 'silent', 'ping', 'normal']);
});

test.each([
  ['heartbeat', () => Object.assign(createWorld({ heartbeat: '0 * * * *' }), { tasks: true })],
  ['recurring schedule', () => scheduled('0 * * * *')],
])('a %s that reads, takes a note and has no news posts nothing', (_, create) => {
  const world = create();
  const before = world.posts('said').length;
  world.pass(HOUR);
  world.answer('brain', 'Let me look.', { read_files: [{ path: 'orders.csv' }] });
  world.answer('brain', '', { append_files: [{ path: 'TASKS.md', content: 'Looked.' }] });
  expect([world.posts('said').length, world.turnOf()]).toEqual([before, undefined]);
});

test('a schedule whose Brain has been removed goes to the one that is there', () => {
  const world = scheduled('2030-03-01T13:00');
  const agents = world.settings.agents.map((agent) =>
    agent.id === 'brain' ? { ...agent, id: 'clerk', name: 'Clerk' } : agent,
  );
  world.submit({ type: 'configured', settings: { ...world.settings, agents } });
  world.pass(HOUR);
  expect(world.heardBy('clerk')).toContain('| Tea');
});

test('a card answered at night needs no ping in the morning; each digest has its own failures and unknown costs', () => {
  const world = createWorld(NIGHTS);
  world.pass(13 * HOUR);
  world.spawn('a', 'b');
  world.report('a');
  world.finishRun('b', { ok: true, text: 'Done.', denied: ['Bash'], usage: { contextTokens: 0 } });
  while (world.turnOf()) world.answer('brain', 'Noted.');
  world.pass(6 * HOUR);
  world.spawn('c');
  world.report('c');
  world.answer('brain', 'Noted.');
  world.pass(24 * HOUR);
  expect(world.posts('digest')).toMatchObject([
    { volume: 'silent', notice: { unknownRuns: 1, troubled: [{ job: 'b' }] } },
    { volume: 'silent', notice: { unknownRuns: 0, troubled: [] } },
  ]);
});

test.each([
  [
    'one that keeps setting its own next turn',
    '2030-03-01T12:00:01',
    (world) => ({ schedule: [{ id: 's', when: new Date(world.now + 1000).toISOString(), prompt: 'Again' }] }),
  ],
  ['one that is due every second', '* * * * * *', () => ({})],
])('%s runs out of turns, and a no ends it', (_, when, actions) => {
  const world = scheduled(when);
  for (let seconds = 0; seconds < 100; seconds++) {
    world.pass(1000);
    if (world.turnOf()) world.answer('brain', '', actions(world));
  }
  expect(world.notices('go-on')).toMatchObject([{ turns: 40 }]);
  world.tap('go-on', 'no');
  world.pass(HOUR);
  expect([world.turnOf(), world.state.schedules.size]).toEqual([undefined, 0]);
});

test('a run that a usage limit is holding goes with its schedule', () => {
  const world = scheduled('0 * * * *');
  world.pass(HOUR);
  world.failTurn('brain', 'usage-limit', { resetsAt: world.now + HOUR });
  world.command('stop', { job: 's' });
  world.pass(2 * HOUR);
  expect(world.turnOf()).toBeUndefined();
});

test("one Brain cannot replace another's schedule", () => {
  const world = scheduled('0 9 * * *', {
    agents: [...SETTINGS.agents, { ...SETTINGS.agents[0], id: 'sales', name: 'Sales' }],
  });
  world.say('sales: remind me');
  world.answer('sales', 'Set.', { schedule: [{ id: 's', when: '0 10 * * *', prompt: 'Coffee' }] });
  expect([world.state.schedules.get('s').prompt, world.heardBy('sales')]).toEqual([
    'Tea',
    expect.stringContaining('Choose another id'),
  ]);
});
