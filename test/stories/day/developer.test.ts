import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { bash, reply, steps } from '../../support/model/index.ts';
import { needBubblewrap } from '../../support/sandbox.ts';
import { open, when } from '../story.ts';
import { phoneOf } from './phone.ts';

beforeEach(needBubblewrap);

const IDS = ['login', 'search', 'docs', 'cache'];

test("a developer's day with four jobs on one repository takes 7 pings and 5 taps", { timeout: 180_000 }, async () => {
  const banto = await open({
    yaml: 'repos: { app: { check: test -f README.md } }',
    files: { 'app/README.md': 'App\n' },
  });
  const { discord, jobs } = banto;
  const phone = phoneOf(banto);
  const git = (line) => execFileSync('git', line.split(' '), { cwd: join(banto.workspace, 'app') });
  for (const line of [
    'init -qb main',
    'config user.name T',
    'config user.email t@example.com',
    'add .',
    'commit -qm Start',
  ])
    git(line);
  const spawn = IDS.map((id) => ({ id, prompt: `Work on ${id}`, repo: 'app' }));
  banto.agents.brain = when(
    ['Every job', reply('The branches are ready for you.')],
    ['four things', reply('I propose four jobs.', { spawn })],
  );
  const write = (file, text) => bash(`cd app 2>/dev/null; echo ${text} > ${file}`);
  const done = reply('Done.');
  jobs.login = steps(write('login.js', 'login'), done);
  jobs.search = steps(write('search.js', 'search'), done);
  jobs.docs = steps(write('guide.md', 'draft'), reply('The guide is a first draft.'));
  jobs.cache = ({ messages, results }) => {
    if (!messages.some(({ text }) => text.includes('In memory'))) return reply('', { ask: 'Redis or memory?' });
    return results.length > 0 ? done : write('cache.js', 'memory');
  };
  const merge = async (card) => {
    phone.tap(card);
    await discord.waitFor(({ content }) => content.includes(`${/banto\/(\w+)/.exec(card.content)[1]}\` is merged`));
  };

  discord.say('I need four things: login, search, docs and a cache');
  phone.tap(await banto.card('4 jobs'));
  const question = await discord.waitFor('Redis or memory?');
  expect(question.channel).toBe(await banto.thread('cache'));
  await phone.marked(discord.say('In memory', { channel: question.channel }), '📨');
  await discord.waitFor('The branches are ready');
  const cards = await Promise.all(IDS.map((id) => banto.card(`banto/${id}`)));
  await discord.command('status');
  for (const card of cards.filter(({ content }) => !content.includes('banto/docs'))) await merge(card);

  // Writing in an ended job's thread takes it up again, knowing what it did.
  jobs.docs = ({ results }) => (results.length > 0 ? done : write('guide.md', 'final'));
  const before = banto.requestsOf('docs').length;
  const more = discord.say('Please finish the guide', { channel: await banto.thread('docs') });
  await merge(await banto.card('banto/docs', more));
  expect(JSON.stringify(banto.requestsOf('docs')[before].messages)).toMatch(/a first draft.*Please finish the guide/);
  expect(['login.js', 'search.js', 'cache.js', 'guide.md'].map((file) => banto.read(`app/${file}`))).toEqual([
    'login\n',
    'search\n',
    'memory\n',
    'final\n',
  ]);
  await discord.command('cost');

  if (process.env.SHOW_DAY) console.log(phone.transcript());
  const kinds = phone.pings().map((line) => /^(Start|Job|Merge)/.exec(line)?.[0]);
  expect([kinds.toSorted((a, b) => a.localeCompare(b)), phone.taps]).toEqual([
    ['Job', ...Array(5).fill('Merge'), 'Start'],
    5,
  ]);
});
