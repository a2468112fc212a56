import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { local, MINUTE } from '../../../src/core/time.ts';
import { hold, reply } from '../../support/model/index.ts';
import { open, prepare, spawning, when } from '../story.ts';
import { phoneOf } from './phone.ts';

const HOUR = 60 * MINUTE;
const inTokyo = (at) => new Date(at + 9 * HOUR).toISOString().slice(0, 19);

/** Node's options for a program whose calendar clock is ahead, as it is after a sleep. */
const aheadBy = (ms) => preloading(`const now = Date.now; Date.now = () => now() + ${ms};`);

/** The same for one that runs on: its clock jumps when it gets SIGUSR2, and it then writes the file `woke`. */
const jumpingBy = (ms) =>
  preloading(`const now = Date.now;
  let ahead = 0;
  Date.now = () => now() + ahead;
  process.on('SIGUSR2', () => {
    ahead = ${ms};
    process.getBuiltinModule('fs').writeFileSync('workspace/woke', 'yes');
  });`);

const preloading = (code) => ({
  NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(code).replaceAll("'", '%27')}`,
});

test("schedules keep the owner's zone, never overlap, outlast a restart, and run once after a long sleep", async () => {
  const banto = await open({ yaml: 'timezone: Asia/Tokyo' });
  const { discord, model } = banto;
  const phone = phoneOf(banto);
  const set = (id, time) => reply('Set.', { schedule: [{ id, when: time, prompt: `About ${id}` }] });
  const runsOf = (id) => model.requests.filter(({ last }) => new RegExp(`^Your schedule ${id} `, 'm').test(last));
  const slow = hold();
  banto.agents.brain = when(
    ['Your schedule tea', reply('Tea time.')],
    ['Your schedule watch', () => slow.answer],
    ['Your schedule news', reply('The news.')],
    ['in a moment', () => set('tea', inTokyo(Date.now() + 2000))],
    ['every second', set('watch', '* * * * * *')],
    ['every morning', set('news', '0 9 * * *')],
  );

  await phone.ask('every morning', /🧾.*news.*\d{4}-\d\d-\d\d 09:00 \(Asia\/Tokyo\)/);
  await phone.ask('every second', /🧾.*watch/, { channel: discord.startThread('watch') });
  await expect.poll(() => runsOf('watch').length).toBe(1);
  await phone.ask('in a moment', 'Tea time.');
  expect((await discord.command('schedules', { cancel: 'watch' })).content).toContain('is cancelled');
  slow.release(reply('All quiet.'));
  await discord.waitFor('All quiet.');
  expect([runsOf('watch').length, runsOf('tea').length]).toEqual([1, 1]);

  await banto.stop();
  await banto.start(aheadBy(72 * HOUR + 5 * MINUTE));
  await discord.waitFor(/`news` is running late, once.*09:00 \(Asia\/Tokyo\)/);
  await discord.waitFor('The news.');
  expect((await discord.command('schedules')).content).toMatch(/^1 schedule[^]*news\n next .* 09:00/);
  expect(runsOf('news')).toHaveLength(1);
  expect(phone.pings()).toEqual(['Tea time.', 'All quiet.', 'The news.']);
});

test("a job outlasts the machine's sleep, which is not counted as its running time", async () => {
  const banto = await prepare();
  const { discord, model } = banto;
  await banto.start(jumpingBy(8 * HOUR));
  const slow = hold();
  banto.jobs.a = () => slow.answer;
  await spawning(banto, { id: 'a' });
  await model.waitFor(({ job }) => job === 'a');
  process.kill(banto.pid(), 'SIGUSR2');
  await expect.poll(() => banto.read('woke')).toBe('yes');
  await discord.waitFor('Noted.', { after: discord.say('Good morning') });
  slow.release(reply('Done.'));
  expect((await discord.waitFor('Verdict on `a`')).content).toContain('**verified**');
  expect((await discord.command('jobs', { job: 'a' })).content).toMatch(/ran for \d+ ?s/);
});

test('a schedule says that it is held back by a card, and goes on once that is answered', async () => {
  const banto = await open();
  const { discord } = banto;
  const runs = [reply('I propose this.', { spawn: [{ id: 'a', prompt: 'Work', network: true }] })];
  banto.agents.brain = when(
    ['Your schedule watch', () => runs.shift() ?? reply('All quiet.')],
    ['every second', reply('Set.', { schedule: [{ id: 'watch', when: '* * * * * *', prompt: 'Look' }] })],
  );
  const card = await banto.card('', discord.say('every second'));
  await discord.waitFor('Schedule `watch` is due, but its last run still needs your answer about `a`');
  discord.react(card, '❌');
  await discord.waitFor('All quiet.');
  expect(discord.posts().filter(({ content }) => content.includes('is due, but'))).toHaveLength(1);
});

test('a heartbeat is free with no tasks and silent with no news; quiet hours end in one digest', async () => {
  const clock = (offset) => local(Date.now() + offset, 'UTC').clock;
  const quiet = `quiet_hours: '${clock(-HOUR)}-${clock(HOUR)}'\n`;
  const banto = await open({ yaml: `${quiet}heartbeat: '* * * * * *'` });
  const { discord, model } = banto;
  const phone = phoneOf(banto);
  const beats = () => model.requests.filter(({ last }) => /^Heartbeat/m.test(last));
  const tasks = (content) => reply('Here you are.', { write_files: [{ path: 'TASKS.md', content }] });
  const spawn = (...ids) => reply('I propose this.', { spawn: ids.map((id) => ({ id, prompt: 'Work' })) });
  let hasNews = false;
  banto.agents.brain = when(
    [/^Heartbeat/m, () => (hasNews ? tasks('') : reply(''))],
    ['Every job', reply('It has ended.')],
    [
      'wait a little',
      () => reply('Set.', { schedule: [{ id: 'w', when: new Date(Date.now() + 2500), prompt: 'Go' }] }),
    ],
    ['Your schedule w', spawn('night')],
    ['keep an eye', tasks('- the invoice\n')],
    ['two more', spawn('a', 'b')],
  );

  await phone.ask('wait a little', 'It has ended.');
  expect(beats()).toEqual([]);
  const noted = await phone.ask('keep an eye on it', 'TASKS.md');
  await expect.poll(() => beats().length).toBeGreaterThan(1);
  expect(JSON.stringify(beats()[0].body)).toContain('the invoice');
  expect(discord.posts().at(-1)).toBe(noted);
  hasNews = true;
  expect((await discord.waitFor('TASKS.md', { after: noted })).silent).toBe(true);

  discord.say('two more');
  expect((await banto.card()).silent).toBe(true);
  await banto.stop();
  expect(phone.pings()).toEqual([]);
  writeFileSync(join(banto.folder, 'banto.yaml'), quiet);
  const calls = model.requests.length;
  await banto.start(aheadBy(HOUR + MINUTE));
  const digest = await discord.waitFor('Digest');
  expect(digest.content).toMatch(/1 job done, 1 verified, 1 waiting[^]*\$0\.\d\d[^]*plan: a, b/);
  expect([banto.pings(), model.requests.length]).toEqual([[digest], calls]);
});
