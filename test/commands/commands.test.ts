import stringWidth from 'string-width';
import { describe, expect, test } from 'vitest';
import { commands } from '../../commands/index.ts';
import { parseDuration } from '../../commands/parts/duration.ts';
import { DAY, HOUR, MINUTE } from '../../src/core/time.ts';
import { NOW } from '../cards/samples.ts';
import { openDesk } from './desk.ts';

const app = { resources: ['design-app'] };
const text = async (answer) => (await answer).text;

function schedule(desk, id = 'morning') {
  const occurrences = [{ ok: true, next: NOW + DAY, recurring: true }];
  desk.brain({ schedule: [{ id, when: '0 9 * * *', prompt: 'Sum up the news' }] }, { legwork: { occurrences } });
}

/** A job with a child, one in line, one ended, a grant, a schedule, a hold and an open card. */
async function busyDesk(lang?) {
  const desk = openDesk(lang);
  desk.spawn([{ id: 'banner', ...app }, { id: 'poster', ...app }, { id: 'series' }, { id: 'notes' }], 'always');
  desk.finish('series', { spawn: [{ id: 'part-1', prompt: 'Write part 1' }] });
  desk.finish('notes', {}, 1.5);
  schedule(desk);
  desk.spawn([{ id: 'crawl', network: true }], 'later');
  await desk.run('hold', { resource: 'design-app', duration: '30m' });
  desk.say('How is it going?');
  return desk;
}

describe.each(['en', 'ja'])('in %s', (lang) => {
  describe.each(commands.map((command) => [command.name, command]))('/%s', (name, command) => {
    test('has descriptions that Discord takes', () => {
      for (const { description } of [command, ...command.options]) expect(description[lang]).toMatch(/^.{5,100}$/);
    });

    test('answers in one message that reads on a phone, idle or busy', async () => {
      for (const desk of [openDesk(lang), await busyDesk(lang)]) {
        const answer = await text(desk.run(name));
        expect(answer).toMatch(lang === 'ja' ? /[ぁ-ん]/ : /^[^ぁ-ん]+$/);
        expect(answer).not.toMatch(/undefined|NaN/);
        expect(answer.length).toBeLessThan(1800);
        expect((answer.split('```')[1] ?? '').split('\n').filter((line) => stringWidth(line) > 32)).toEqual([]);
      }
    });
  });

  const options = commands.flatMap(({ name, options }) => options.map((option) => [name, option.name]));
  test.each(options)('/%s names a bad %s, as text, and changes nothing', async (name, option) => {
    const desk = await busyDesk(lang);
    const before = desk.state;
    const answer = await text(desk.run(name, { resource: 'design-app', duration: '1h', [option]: 'no`\n@everyone' }));
    expect(answer).toContain('`noˋ ＠everyone`');
    expect(desk.state).toBe(before);
  });
});

test('/status does not show an agent as answering while its model is out', async () => {
  const desk = openDesk();
  desk.say('hello');
  const run = desk.state.conversations.get('brain@main').turn.run.id;
  const outcome = { ok: false, failure: { kind: 'credentials', detail: '' }, usage: { contextTokens: 0 } };
  desk.submit({ type: 'replied', conversation: 'brain@main', agent: 'brain', run, outcome });
  const answer = await text(desk.run('status'));
  expect(answer).toContain('key or login missing');
  expect(answer).not.toContain('answering');
});

test('/status shows the tree, the line, cards, holds, turns, the spend and the sandbox', async () => {
  const answer = await text((await busyDesk()).run('status'));
  for (const words of [
    '2 of 5 jobs running, 1 waiting for you',
    'series: waiting for its children\n└ part-1: running',
    'poster: next in line for\n  design-app',
    'plan: crawl',
    'design-app: in line, for 30 min',
    '[answering now]\nbrain',
    'Today: $1.50 + 4 runs of unknown cost (cap $50.00)',
    'in a sandbox',
  ])
    expect(answer).toContain(words);
});

test('/status shows an outage until it lifts', async () => {
  const desk = openDesk();
  desk.say('Hello');
  const failure = { kind: 'usage-limit', detail: '', resetsAt: NOW + HOUR };
  const run = desk.state.conversations.get('brain@main').turn.run.id;
  const outcome = { ok: false, failure, usage: { usd: 0, contextTokens: 0 } };
  desk.submit({ type: 'replied', conversation: 'brain@main', agent: 'brain', run, outcome });
  expect(await text(desk.run('status'))).toMatch(/claude: usage limit\s+until Mon 2027-01-04 10:00/);
  desk.now += HOUR;
  expect(await text(desk.run('status'))).not.toContain('usage limit');
});

test('a long /status is attached whole', async () => {
  const desk = openDesk();
  desk.spawn(Array.from({ length: 100 }, (_, n) => ({ id: `job-${n}` })));
  const { text: shown, attachments } = await desk.run('status');
  expect(shown.length).toBeLessThan(1800);
  expect(attachments[0].text).toContain('job-99: queued for a free slot');
});

test('/jobs lists live and ended jobs, and shows one', async () => {
  const desk = await busyDesk();
  expect(await text(desk.run('jobs'))).toMatch(/banner: running.*notes: verified/s);
  expect(await text(desk.run('jobs', { job: ' notes ' }))).toMatch(/verified.*\$1\.50.*Do notes.*jobs\/notes\/out.md/s);
});

describe('/stop', () => {
  test('says "stopping", never "stopped", and takes the tree', async () => {
    const desk = await busyDesk();
    expect(await text(desk.run('stop', { job: 'series' }))).toMatch(/^Stopping `series`, `part-1`/);
    expect(desk.state.jobs.get('banner').stopping).toBeUndefined();
    expect(await text(desk.run('stop'))).not.toMatch(/stopped/i);
    expect(desk.state.jobs.get('banner').stopping).toBeDefined();
  });

  test.each([
    ['notes', 'has already ended'],
    [' ', 'There is no job'],
  ])('of "%s" stops nothing', async (job, words) => {
    const desk = await busyDesk();
    expect(await text(desk.run('stop', { job }))).toContain(words);
    expect(desk.state.stops.size).toBe(0);
  });
});

describe('/retry', () => {
  test('takes the job that went wrong, not the one that was skipped for it', async () => {
    const desk = openDesk();
    desk.spawn([{ id: 'draft' }, { id: 'edit', after: ['draft'] }]);
    desk.finish('draft', { blocked: 'No source.' });
    expect(await text(desk.run('retry'))).toContain('Running `draft` again');
    expect([...desk.state.jobs.keys()]).toEqual(['draft']);
    expect(await text(desk.run('retry', { job: 'draft' }))).toContain('has not ended');
  });

  test('does not get round a card', async () => {
    const desk = openDesk();
    desk.spawn([{ id: 'crawl', network: true }], 'no');
    expect(await text(desk.run('retry', { job: 'crawl' }))).toContain('never approved');
    expect(await text(desk.run('retry'))).toContain('nothing to retry');
    expect(desk.state.jobs.size).toBe(0);
  });

  test('resumes a schedule that is paused', async () => {
    const desk = openDesk();
    schedule(desk);
    expect(await text(desk.run('retry', { job: 'morning' }))).toContain('is not paused');
    desk.state.schedules.get('morning').paused = true;
    expect(desk.suggest('retry')).toEqual(['morning']);
    expect(await text(desk.run('retry', { job: 'morning' }))).toContain('is resumed');
    expect(desk.state.schedules.get('morning').paused).toBeUndefined();
  });
});

describe('/undo', () => {
  const chores = (desk) => [...desk.state.chores.values()].map(({ kind }) => kind);

  test('never guesses a job', async () => {
    const desk = await busyDesk();
    expect(await text(desk.run('undo'))).toContain('You can choose: `notes`');
    expect(await text(desk.run('undo', { job: 'series' }))).toContain('has not ended');
    expect(chores(desk)).toEqual([]);
    expect(await text(desk.run('undo', { job: 'notes' }))).toContain('Undoing `notes`');
    expect(chores(desk)).toEqual(['undo']);
  });

  test('joins an undo that is under way', async () => {
    const desk = await busyDesk();
    for (const use of [desk.run('undo', { job: 'notes' }), desk.run('undo', { job: 'notes' })])
      expect(await text(use)).toContain('Undoing `notes`');
    expect(chores(desk)).toEqual(['undo']);
  });

  test('takes the latest soul patch', async () => {
    const desk = openDesk();
    for (const rule of ['One', 'Two']) {
      const legwork = { diffs: [{ ok: true, diff: `+${rule}` }] };
      desk.brain(
        { patch_soul: [{ agents: ['brain'], text: rule, why: 'It forgets.' }] },
        { agent: 'overseer', legwork },
      );
      desk.answer('yes', { ok: true });
    }
    expect(await text(desk.run('undo'))).toContain(`Undoing \`${[...desk.state.patches.keys()][1]}\``);
    expect(chores(desk)).toEqual(['unpatch']);
  });
});

test('/trace shows a mismatch, its rate and the raw replies', async () => {
  const desk = openDesk();
  desk.brain({}, { prose: 'I am spawning the job now.' });
  desk.spawn([{ id: 'a' }]);
  const { text: shown, attachments } = await desk.run('trace');
  expect(shown).toMatch(/4k\+ tokens: 1\/1 \(100%\).*result: started a.*mismatch: starting a job/s);
  expect(attachments).toMatchObject([{ name: 'raw-replies.txt', text: expect.stringContaining('spawning the job') }]);
});

test('/trace and /memory default to the channel’s Brain, and know the overseer in Japanese', async () => {
  const desk = openDesk();
  expect(await text(desk.run('trace', {}, '777'))).toBe('Sales has not run yet.');
  expect(await text(desk.run('memory', {}, '777'))).toMatch(/sales likes tea.*TASKS.md]\n\(empty\)/s);
  expect(await text(desk.run('memory', { agent: '統括' }))).toContain('overseer likes tea');
});

describe('/hold', () => {
  test.each([
    ['30m', 30 * MINUTE],
    ['1h30m', 90 * MINUTE],
    ['1 hour 30 min', 90 * MINUTE],
    ['1.5H', 90 * MINUTE],
    ['90', 90 * MINUTE],
    ['２時間', 2 * HOUR],
    ['1時間半', 90 * MINUTE],
    ['45分', 45 * MINUTE],
    ['30s', 30_000],
    ['0', 0],
    ['OFF', 0],
    ...['', 'soon', '-5', '1 2', '30m1h', '8d', '1e3'].map((typed) => [typed, undefined]),
  ])('reads "%s" as %s', (typed, ms) => {
    expect(parseDuration(typed)).toBe(ms);
  });

  test('says whether the turn has begun', async () => {
    const desk = openDesk();
    const hold = (duration) => text(desk.run('hold', { resource: 'design-app', duration }));
    expect(await hold('1h')).toContain('yours now, until Mon 2027-01-04 10:00');
    expect(await hold('off')).toContain('given back');
    expect(await hold('0')).toContain('Nobody is holding');
    desk.spawn([{ id: 'banner', ...app }]);
    expect(await hold('1h')).toContain('Not yet');
  });
});

test('/grants lists and revokes', async () => {
  const desk = await busyDesk();
  const [grant] = desk.suggest('grants');
  expect(await text(desk.run('grants'))).toMatch(new RegExp(`${grant}\n until Wed 2027-02-03.*design-app`, 's'));
  expect(await text(desk.run('grants', { revoke: grant }))).toContain('is revoked');
  expect(desk.state.grants.size).toBe(0);
});

test('/schedules lists and cancels, and never stops a job', async () => {
  const desk = await busyDesk();
  schedule(desk, 'banner');
  expect(await text(desk.run('schedules'))).toMatch(/Asia\/Tokyo.*morning\n next Tue 2027-01-05 09:00\n repeats 0 9/s);
  expect(await text(desk.run('schedules', { cancel: 'poster' }))).toContain('There is no schedule');
  expect(await text(desk.run('schedules', { cancel: 'banner' }))).toContain('is cancelled');
  expect(await text(desk.run('schedules', { cancel: 'morning' }))).toContain('is cancelled');
  expect([[...desk.state.schedules.keys()], desk.state.stops.size]).toEqual([[], 0]);
});

test('/cost goes by day, agent and job, and never shows the unknown as zero', async () => {
  const desk = openDesk();
  desk.spawn([{ id: 'a' }]);
  expect(await text(desk.run('cost'))).toContain('Today: 1 run of unknown cost');
  desk.now += DAY - MINUTE;
  desk.finish('a', {}, 2);
  desk.brain({}, { usd: 0.001 });
  const answer = await text(desk.run('cost'));
  expect(answer).toMatch(
    /2027-01-05 \$2\.00\n2027-01-04 1 run of unknown.*\$2\.00 worker\n<\$0\.01 brain.*\$2\.00 a\n/s,
  );
  expect(answer).not.toContain('$0.00');
});

test('/new forgets the talk in this room only', async () => {
  const desk = openDesk();
  desk.brain({});
  const history = () => desk.state.conversations.get('brain@main').history;
  expect(await text(desk.run('new', {}, '777'))).toContain('no conversation here yet');
  expect(history()).toHaveLength(1);
  expect(await text(desk.run('new'))).toContain('starts afresh');
  expect(history()).toEqual([]);
});

test('/help lists every command', async () => {
  const answer = await text(openDesk().run('help'));
  for (const { name } of commands) expect(answer).toContain(`\`/${name}`);
});
