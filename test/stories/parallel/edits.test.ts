import { appendFileSync, chmodSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { bash, reply, steps } from '../../support/model/index.ts';
import { needBubblewrap } from '../../support/sandbox.ts';
import { open, spawning, summary } from '../story.ts';
import { acting, doing, flat, pausing } from './support.ts';

beforeEach(needBubblewrap);

test("edits run in turn, keep modes and the owner's change, and are undone without touching later work", async () => {
  const names = ['run.sh', 'notes.md', 'old.md', 'junk.md', 'later.md'];
  const banto = await open({ files: Object.fromEntries(names.map((name) => [`docs/${name}`, `${name}\n`])) });
  const { discord } = banto;
  const read = (...files) => files.map((name) => banto.read(`docs/${name}`));
  chmodSync(join(banto.workspace, 'docs/run.sh'), 0o750);
  const a = pausing(banto, 'a', "cd docs; sed -i 's/^/a /' run.sh notes.md later.md; mv old.md new.md; rm junk.md");
  banto.jobs.b = doing("sed -i 's/^/b /' docs/later.md");
  const card = await spawning(banto, { id: 'a', edits: ['docs/'] }, { id: 'b', edits: ['docs/later.md'] });
  expect(flat(card)).toContain('docs/later.md same edits: run in turn a, b');
  await a.reached();
  await discord.waitFor(/Job `b`.*next in line for `docs\/later.md`/);
  banto.write('docs/notes.md', 'the owner\n');
  a.finish();

  expect(await summary(banto)).toMatch(/job a.*\n- deleted: docs\/(junk|old)\.md/);
  expect(flat(await discord.waitFor('Nothing was overwritten'))).toContain('docs/notes (2).md');
  expect(read('notes.md', 'notes (2).md', 'later.md')).toEqual(['the owner\n', 'a notes.md\n', 'b a later.md\n']);
  expect(read('run.sh', 'new.md', 'old.md', 'junk.md')).toEqual(['a run.sh\n', 'old.md\n', undefined, undefined]);
  expect(statSync(join(banto.workspace, 'docs/run.sh')).mode & 0o777).toBe(0o750);

  await discord.command('undo', { job: 'a' });
  expect(flat(await discord.waitFor('is partly undone'))).toContain('left alone: docs/later.md');
  expect(read(...names, 'new.md')).toEqual([
    'run.sh\n',
    'the owner\n',
    'old.md\n',
    'junk.md\n',
    'b a later.md\n',
    undefined,
  ]);
  await discord.waitFor(/Job `a`.*partly undone/);
  expect(flat(await discord.command('jobs'))).toContain('a: partly undone');
});

test('a job that moved and deleted its edits can be followed up and retried', async () => {
  const banto = await open({ files: { 'a.md': 'a\n', 'box/b.md': 'b\n', 'box/in/c.md': 'c\n' } });
  const { discord } = banto;
  const ended = (after?) => discord.waitFor(/Plan ended.*1 of 1/, { after });
  banto.jobs.a = steps(bash('mv a.md jobs/a/a.md; rm -r box/b.md box/in/*'), reply('Done.'));
  await spawning(banto, { id: 'a', edits: ['a.md', 'box/b.md', 'box/in/'] });
  await ended();
  expect(['a.md', 'box/b.md', 'box/in/c.md', 'jobs/a/a.md'].map(banto.read)).toEqual([
    undefined,
    undefined,
    undefined,
    'a\n',
  ]);

  banto.jobs.a = steps('', bash('mv jobs/a/a.md a.md'), reply('Done.', { outputs: ['a.md'] }));
  const second = await ended(discord.say('put it back', { channel: await banto.thread('a') }));
  expect(['a.md', 'jobs/a/a.md'].map(banto.read)).toEqual(['a\n', undefined]);

  banto.jobs.a = doing('echo again | tee -a a.md box/b.md box/in/d.md', {
    outputs: ['a.md', 'box/b.md', 'box/in/d.md'],
  });
  await discord.command('retry', { job: 'a' });
  await ended(second);
  expect(['a.md', 'box/b.md', 'box/in/d.md'].map(banto.read)).toEqual(['a\nagain\n', 'again\n', 'again\n']);
});

test('41 appended lines survive a kill in the middle, once each, and a Shift-JIS file stays whole', async () => {
  const shiftJis = Buffer.from('96bc914f2c8bE08a7a0d0a', 'hex');
  const banto = await open({ files: { 'desktop/log.md': '', 'desktop/sales.csv': shiftJis, 'costs.csv': shiftJis } });
  const lines = (id) => Array.from({ length: 20 }, (_, line) => `${id} line ${line}.`);
  const [a, b] = ['a', 'b'].map((id) => pausing(banto, id));
  banto.jobs.c = doing('echo 田中,100 >> costs.csv', {
    outputs: ['costs.csv'],
    append_files: [{ path: 'desktop/sales.csv', content: '田中,100\n' }],
  });
  await spawning(banto, { id: 'a' }, { id: 'b' }, { id: 'c', edits: ['costs.csv'] });
  const refused = flat(await banto.discord.waitFor(/Verdict on `c`/));
  expect(refused.match(/would mix two encodings/g)).toHaveLength(2);
  for (const file of ['desktop/sales.csv', 'costs.csv'])
    expect(readFileSync(join(banto.workspace, file))).toEqual(shiftJis);

  await Promise.all([a.reached(), b.reached()]);
  const appends = (id) => ({
    append_files: lines(id).map((line) => ({ path: 'desktop/log.md', content: `${line}\n` })),
  });
  a.finish(appends('a'));
  b.finish(appends('b'));
  await expect.poll(() => banto.read('desktop/log.md'), { interval: 1 }).not.toBe('');
  await banto.kill();
  appendFileSync(join(banto.workspace, 'desktop/log.md'), 'the owner\n');
  await banto.start();
  await summary(banto);
  expect(banto.read('desktop/log.md').trim().split('\n').sort()).toEqual(
    [...lines('a'), ...lines('b'), 'the owner'].sort(),
  );
});

test('a job that is stopped while it asks has its trespass reported once, and leaves no folder behind', async () => {
  const banto = await open({ files: { 'desktop/theirs.md': 'theirs' } });
  banto.jobs.a = doing('rm desktop/theirs.md', { ask: 'Which one?' });
  await spawning(banto, { id: 'a' });
  await banto.discord.waitFor('Which one?');
  await banto.discord.command('stop', { job: 'a' });
  await banto.discord.waitFor(/^1 job stopped/);
  expect(banto.pings().filter(({ content }) => content.includes('tried to delete or overwrite 1 file'))).toHaveLength(
    1,
  );
  expect([banto.read('desktop/theirs.md'), existsSync(join(banto.workspace, 'jobs'))]).toEqual(['theirs', false]);
});

test("a Brain keeps a file that it appends to, and gains none by repeating or adding to the owner's", async () => {
  const banto = await open({ files: { 'same.md': 'theirs\n', 'added.md': 'theirs\n' } });
  const each = (content, ...paths) => paths.map((path) => ({ path, content }));
  await acting(banto, { write_files: each('theirs\n', 'same.md', 'own.md') });
  await acting(banto, { append_files: each('more\n', 'own.md', 'added.md') });
  await acting(banto, { write_files: each('replaced\n', 'own.md', 'same.md', 'added.md') });
  await Promise.all(['same.md', 'added.md'].map((path) => banto.card(path)));
  expect(['own.md', 'same.md', 'added.md'].map(banto.read)).toEqual(['replaced\n', 'theirs\n', 'theirs\nmore\n']);
});
