import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { contentsOf, fill, openShop } from './shop.ts';

const write = (path: string, content: string) => ({ op: 'write' as const, path, content });
const append = (path: string, content: string) => ({ op: 'append' as const, path, content });

test('a write replaces only a version that was named, and can be undone', async () => {
  const { workspace, files, owner } = await openShop({ 'a.md': 'owner' });
  const [same, refused] = await workspace.write('1', 'brain', [write('a.md', 'owner'), write('a.md', 'brain')], []);
  expect([same.outcome, refused.outcome]).toEqual(['done', 'exists']);
  const versions = 'version' in refused ? [refused.version] : [];
  expect(await workspace.write('2', 'brain', [write('a.md', 'brain')], versions)).toMatchObject([{ outcome: 'done' }]);
  await workspace.undo(['2']);
  expect(await files()).toEqual({ 'a.md': 'owner' });
  await owner('printf changed > a.md');
  expect(await workspace.write('3', 'brain', [write('a.md', 'brain')], versions)).toMatchObject([
    { outcome: 'exists' },
  ]);
});

test('orders are done in turn, and once', async () => {
  const { workspace, files } = await openShop();
  const orders = [write('d/a.md', '1'), write('d/a.md', '2'), append('d/a.md', '3')];
  const results = await workspace.write('k', 'brain', orders, []);
  expect(await workspace.write('k', 'brain', orders, [])).toEqual(results);
  expect(await files()).toEqual({ 'd/a.md': '2\n3' });
});

test('each agent has its own memory', async () => {
  const { workspace, files } = await openShop();
  await workspace.write('1', 'brain', [write('MEMORY.md', 'old'), append('./TASKS.md', 'task')], []);
  await workspace.write('2', 'brain', [write('MEMORY.md', 'new')], []);
  expect(await workspace.memory('brain')).toEqual({ memory: 'new', tasks: 'task' });
  expect(await workspace.memory('other')).toEqual({ memory: '', tasks: '' });
  expect([await workspace.read('brain', ['MEMORY.md']), await files()]).toEqual([
    [{ path: 'MEMORY.md', text: 'new' }],
    {},
  ]);
});

test.each(['../private/key', 'file-link', 'folder-link/key', 'folder-link/new', 'dangling', '~/../private/key'])(
  '%s does not lead outside',
  async (path) => {
    const { workspace, top, owner } = await openShop();
    await fill(top, { 'private/key': 'secret' });
    await owner('ln -s ../private/key file-link; ln -s ../private folder-link; ln -s ../private/none dangling');
    const refused = { outcome: 'refused', why: 'outside-scope' };
    expect(await workspace.write('k', 'brain', [write(path, 'x'), append(path, 'x')], [])).toMatchObject([
      refused,
      refused,
    ]);
    const error = [{ path, error: expect.stringContaining('outside') }];
    expect([await workspace.read('brain', [path]), await workspace.enclose('k', 'brain', [path])]).toEqual([
      error,
      error,
    ]);
    expect(await contentsOf(`${top}/private`)).toEqual({ key: 'secret' });
  },
);

test.each([
  ['.git/hooks/pre-commit', 'git'],
  ['.Git/config', 'git'],
  ['d', 'not-regular'],
  ['.', 'not-regular'],
  ['new/', 'not-regular'],
  ['fifo', 'not-regular'],
  ['d/f/below', 'unwritable'],
])('a write to %s is refused as %s', async (path, why) => {
  const { workspace, owner } = await openShop({ 'd/f': 'f' });
  await owner('mkfifo fifo');
  expect(await workspace.write('k', 'brain', [write(path, 'x'), append(path, 'x')], [])).toMatchObject([
    { why },
    { why },
  ]);
});

test('reading lists folders, cuts long text at a character, and says what is not text', async () => {
  const { workspace, owner } = await openShop({
    long: 'あ'.repeat(30_000),
    sjis: Buffer.from('96bc', 'hex'),
    'd/f': '',
  });
  await owner('mkfifo fifo');
  expect(await workspace.read('brain', ['.', 'long', 'sjis', 'fifo', 'none'])).toMatchObject([
    { text: 'd/\ndesktop/\nfifo\nlong\nsjis' },
    { text: expect.stringMatching(/^あ{21845}\n\[Cut here: .* 90000 bytes.]$/) },
    { error: expect.stringContaining('not UTF-8') },
    { error: expect.stringContaining('not a regular file') },
    { error: expect.stringContaining('no such file') },
  ]);
});

test('an enclosure is a copy, of at most 10 MiB', async () => {
  const { workspace, owner } = await openShop({ 'a.md': 'checked', big: Buffer.alloc(10 * 1024 ** 2 + 1) });
  const [copy, big] = await workspace.enclose('k', 'brain', ['a.md', 'big']);
  await owner('echo changed > a.md');
  expect(await workspace.enclose('k', 'brain', ['a.md', 'big'])).toEqual([copy, big]);
  expect('file' in copy && (await readFile(copy.file, 'utf8'))).toBe('checked');
  expect(big).toMatchObject({ error: expect.stringContaining('10 MiB') });
});

test.each([
  ['見積 1.pdf', '見積 1.pdf'],
  ['../../.env', 'env'],
  ['C:\\x\\..\\a.txt', 'a.txt'],
  ['.git', 'git'],
  ['..', 'file'],
  ['-rf\n$(x)\u202E.exe', 'rf__(x)_.exe'],
  [`${'あ'.repeat(200)}.png`, `${'あ'.repeat(53)}.png`],
])('a file received as %j is saved as %j', async (name, saved) => {
  const { workspace, root } = await openShop();
  expect(await workspace.receive(name, Buffer.from('x'))).toEqual({
    path: `inbox/${saved}`,
    file: `${root}/inbox/${saved}`,
  });
});

test('receiving never overwrites, and a repeat adds nothing', async () => {
  const { workspace, files } = await openShop();
  for (const text of ['1', '2', '1', '2']) await workspace.receive('a.txt', Buffer.from(text));
  expect(await files()).toEqual({ 'inbox/a.txt': '1', 'inbox/a (2).txt': '2' });
});
