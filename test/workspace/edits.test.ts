import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { lines, openShop } from './shop.ts';

const NFC = 'ガイド.md';
const NFD = NFC.normalize('NFD');

test('a folder moved over another brings its files, though they were copied at the same instant', async () => {
  const names = Array.from({ length: 40 }, (_, n) => `e/${n}`);
  const versions = names.flatMap((name) => ['draft', 'live'].map((side) => [`${name}/${side}/page`, side]));
  const shop = await openShop(Object.fromEntries(versions));
  const job = await shop.stage('j', { edits: ['e'] });
  await job.sh('for d in e/*; do rm -r $d/live; mv $d/draft $d/live; done');
  await job.publish();
  expect(await shop.files()).toEqual(Object.fromEntries(names.map((name) => [`${name}/live/page`, 'draft'])));
});

describe('a move that cannot be published leaves the file where it was', () => {
  test.each([
    ['mv e/a e/renamed', 'e/renamed'],
    ['mv e/a e/renamed; echo more >> e/renamed', 'e/renamed'],
    ['cp e/a copy; rm e/a', 'copy'],
  ])('outside the scope: %s', async (script, path) => {
    const shop = await openShop({ 'e/a': 'a', 'e/b': 'b' });
    const job = await shop.stage('j', { edits: ['e/a', 'e/b'] });
    await job.sh(`${script}; rm e/b`);
    expect(lines(await job.publish()).toSorted()).toEqual(
      ['deleted e/b', 'refused e/a outside-scope', `refused ${path} outside-scope`].toSorted(),
    );
    expect(await shop.files()).toEqual({ 'e/a': 'a' });
  });

  test('into a folder that has become a link', async () => {
    const shop = await openShop({ 'e/a': 'a' });
    const job = await shop.stage('j', { edits: ['e'] });
    await job.sh('mkdir e/d; mv e/a e/d');
    await shop.owner('ln -s ../desktop e/d');
    expect(lines(await job.publish())).toEqual(['refused e/a not-regular', 'refused e/d/a not-regular']);
    expect(await shop.files()).toEqual({ 'e/a': 'a', 'e/d': '-> ../desktop' });
  });

  test('also when it had to give up its name first', async () => {
    const shop = await openShop({ 'e/a/big': 'a' });
    const job = await shop.stage('j', { edits: ['e'] });
    await job.sh('mv e/a/big outside; rmdir e/a; printf new > e/a');
    expect(lines(await job.publish())).toContain('refused e/a/big as e/a (2)/big outside-scope');
    expect(await shop.files()).toEqual({ 'e/a': 'new', 'e/a (2)/big': 'a' });
    await shop.workspace.undo(['j']);
    expect(await shop.files()).toEqual({ 'e/a/big': 'a' });
  });

  test('over a file that it would spoil', async () => {
    const before = {
      'e/old': '名前,1\n',
      'e/new': Buffer.concat([Buffer.from('名前,1\n'), Buffer.from('938c', 'hex')]),
    };
    const shop = await openShop(before);
    const job = await shop.stage('j', { edits: ['e'] });
    await job.sh('mv e/new e/old');
    expect(lines(await job.publish())).toEqual(['refused e/new encoding', 'refused e/old encoding']);
    expect(await shop.owner('ls e')).toBe('new\nold\n');
  });
});

test('a folder whose name is not UTF-8 is refused, not passed over', async () => {
  const job = await (await openShop()).stage('j', { writes: ['out/'] });
  await job.sh(`d="out/$(printf '\\226\\274')"; mkdir "$d"; echo 1 > "$d/f"`);
  expect(lines(await job.publish())).toEqual(['refused out/\uFFFD\uFFFD unwritable']);
});

test('a moved file keeps its date, there and back, and an edited one gets a new date', async () => {
  const shop = await openShop({ 'e/photo': 'p', 'e/large': Buffer.alloc(300_000), 'e/text': 't' });
  await shop.owner('ln e/large other-name; touch -t 200106151200 e/*');
  const years = (...paths: string[]) =>
    Promise.all(paths.map(async (path) => (await stat(join(shop.root, path))).mtime.getFullYear()));
  const job = await shop.stage('j', { edits: ['e'] });
  await job.sh('cd e; mkdir album; mv photo large album; echo 1 > text');
  await job.publish();
  expect(await years('e/album/photo', 'e/album/large')).toEqual([2001, 2001]);
  await shop.workspace.undo(['j']);
  expect(await years('e/photo', 'e/large')).toEqual([2001, 2001]);
  expect(await years('e/text')).not.toEqual([2001]);
});

test.each(['rm e/key', 'rm e/key; ln -s elsewhere e/key', 'rm e/key; mkdir e/key'])(
  'the version saved beside a private file is private too, after `%s`',
  async (script) => {
    const shop = await openShop({ 'e/key': 'secret' });
    await shop.owner('chmod 600 e/key');
    const job = await shop.stage('j', { edits: ['e'] });
    await job.sh('echo more >> e/key');
    await shop.owner(script);
    await job.publish();
    expect(await shop.owner('ls -l "e/key (2)" | cut -c2-10')).toBe('rw-------\n');
  },
);

test('a private folder stays private when it is moved, and when it is put back', async () => {
  const shop = await openShop({ 'e/top/private/inner/f': 'f' });
  await shop.owner('chmod 700 e/top/private');
  const job = await shop.stage('j', { edits: ['e'] });
  await job.sh('mv e/top e/moved');
  await job.publish();
  expect(await shop.owner('find e -type d -perm 700')).toBe('e/moved/private\n');
  await shop.workspace.undo(['j']);
  expect(await shop.owner('find e -type d -perm 700')).toBe('e/top/private\n');
});

test('bytes, odd names and modes pass through an edit and its undo unchanged', async () => {
  const names = ['-n', 'a b ', "it's $HOME", 'what?*', 'Icon\r', 'two\nlines', '__proto__', NFD, 'あ'.repeat(85)];
  const text = '\uFEFFone\r\ntwo';
  const before = Object.fromEntries(names.map((name) => [`e/${name}`, text]));
  const shop = await openShop(before);
  await shop.owner('chmod 555 e/*');
  const job = await shop.stage('j', { edits: ['e'] });
  await job.sh('for f in e/*; do chmod u+w "$f"; printf + >> "$f"; chmod u-w "$f"; done');
  expect((await job.publish(['e'])).counts).toEqual({ verified: names.length });
  expect(await shop.files()).toEqual(Object.fromEntries(names.map((name) => [`e/${name}`, `${text}+`])));
  expect(await shop.owner('find e -type f ! -perm 555')).toBe('');
  await shop.workspace.undo(['j']);
  expect([await shop.files(), await shop.owner('find e -type f ! -perm 555')]).toEqual([before, '']);
});

describe.runIf(process.platform === 'linux').each(['e', `e/${NFC}`])('another spelling of a name in %s', (edit) => {
  test('is a clash while the file is still there, since the job never saw it under that name', async () => {
    const shop = await openShop({ [`e/${NFD}`]: 'guide' });
    const job = await shop.stage('j', { edits: [edit] });
    await job.sh(`printf line >> e/${NFC}`);
    expect((await job.publish([`e/${NFC}`])).files).toMatchObject([{ status: 'verified', clash: true }]);
    expect(await shop.files()).toEqual({ [`e/${NFD}`]: 'guide', [`e/${NFD.replace('.', ' (2).')}`]: 'line' });
  });

  test('is a rename once the file is gone', async () => {
    const shop = await openShop({ [`e/${NFD}`]: 'guide' });
    const job = await shop.stage('j', { edits: [edit] });
    await job.sh(`mv e/${NFD} e/${NFC}`);
    expect((await job.publish([`e/${NFC}`])).failedClaims).toBe(0);
    expect(await shop.files()).toEqual({ [`e/${NFC}`]: 'guide' });
    await shop.workspace.undo(['j']);
    expect(await shop.files()).toEqual({ [`e/${NFD}`]: 'guide' });
  });
});
