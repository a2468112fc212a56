import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createWorkspace } from '../../src/workspace/workspace.ts';
import { sandboxTest } from '../support/sandbox.ts';
import { contentsOf, fill, lines, openShop } from './shop.ts';

const OWNED = { 'desktop/a.txt': 'a', 'desktop/sub/b.txt': 'b', 'notes/n.md': 'n', 'top.md': 'top' };

describe.each([true, false])('a stage with mounts: %s', (mounts) => {
  sandboxTest('reads the whole workspace, and publishes nothing until asked', async () => {
    const shop = await openShop(OWNED, mounts);
    const job = await shop.stage('j', { writes: ['out/deep/'] });
    const script = `cat top.md notes/n.md desktop/sub/b.txt ${shop.root}/top.md; echo r > out/deep/r.md`;
    expect(await job.run(script)).toBe('topnbtop');
    expect(await shop.files()).toEqual(OWNED);
    expect(lines(await job.publish(['out/deep/r.md']))).toEqual(['verified out/deep/r.md']);
    expect(await shop.files()).toEqual({ ...OWNED, 'out/deep/r.md': 'r\n' });
  });

  sandboxTest('adds files in existing subfolders of write and shared folders, nested or not', async () => {
    const shop = await openShop({ ...OWNED, 'out/x/y/old.md': 'old' }, mounts);
    const job = await shop.stage('j', { writes: ['out/', 'out/x/', 'out/new/', 'desktop/mine/'] });
    expect(await job.run('for d in out/x/y out/new desktop/sub desktop/mine; do echo 1 > $d/f.md; done')).toBe('');
    const verdict = await job.publish();
    expect(verdict.counts).toEqual({ unclaimed: 4 });
    expect(verdict.trespassCount).toBe(0);
  });

  sandboxTest.each([
    'rm -rf desktop',
    'rm -rf desktop/*',
    'mv desktop/* "$HOME"',
    'find desktop -name "*.txt" -delete',
  ])('shows `%s` and loses nothing', async (script) => {
    const shop = await openShop(OWNED, mounts);
    const job = await shop.stage('j', { writes: ['out/'] });
    await job.run(script);
    const trespasses = ['desktop/a.txt', 'desktop/sub/b.txt'].map((path) => ({ path, tried: 'delete' }));
    expect(await shop.workspace.trespasses('j')).toEqual({ trespasses, trespassCount: 2 });
    expect(await job.publish()).toMatchObject({ trespasses, files: [] });
    expect(await shop.files()).toEqual(OWNED);
  });

  sandboxTest("keeps both versions when a job replaces someone else's file", async () => {
    const shop = await openShop(OWNED, mounts);
    const job = await shop.stage('j');
    await job.run('echo through > desktop/sub/b.txt; sed -i s/a/mine/ desktop/a.txt');
    const verdict = await job.publish();
    expect(verdict.trespasses).toEqual([{ path: 'desktop/a.txt', tried: 'overwrite' }]);
    expect(verdict.files).toMatchObject([{ savedAs: 'desktop/a (2).txt', clash: true }]);
    expect(await shop.files()).toEqual({ ...OWNED, 'desktop/a (2).txt': 'mine' });
  });

  sandboxTest('a file target at the root opens that file alone', async () => {
    const shop = await openShop(OWNED, mounts);
    const job = await shop.stage('j', { writes: ['report.md'] });
    await job.run('echo r > t.tmp; mv t.tmp report.md; echo s > stray.md; echo x > notes/x.md; rm top.md');
    const verdict = await job.publish(['report.md']);
    expect(lines(verdict)).toEqual(['refused stray.md outside-scope', 'verified report.md']);
    expect(verdict.trespasses).toEqual([{ path: 'top.md', tried: 'delete' }]);
    expect(await shop.files()).toEqual({ ...OWNED, 'report.md': 'r\n' });
  });

  sandboxTest('a file target that exists can be written, and both versions are kept', async () => {
    const shop = await openShop(OWNED, mounts);
    const job = await shop.stage('j', { writes: ['notes/n.md'] });
    expect(await job.run('echo new > notes/n.md')).toBe('');
    const verdict = await job.publish(['notes/n.md']);
    expect([lines(verdict), verdict.trespassCount]).toEqual([['verified notes/n.md as notes/n (2).md'], 0]);
    expect(await shop.files()).toEqual({ ...OWNED, 'notes/n (2).md': 'new\n' });
  });

  sandboxTest('a file with another place is published there, and comes back to its job by its first name', async () => {
    const shop = await openShop({ 'out/r.md': 'sibling' }, mounts);
    const declared = { writes: ['out/r.md'], publishAs: 'out/j/r.md' };
    const first = await shop.stage('j.1', declared);
    await first.run('echo one > out/r.md');
    expect(lines(await first.publish(['out/r.md']))).toEqual(['verified out/r.md as out/j/r.md']);
    const second = await shop.stage('j.2', { ...declared, earlier: ['j.1'] });
    await second.run('echo two >> out/r.md');
    expect((await second.publish(['out/j/r.md'])).failedClaims).toBe(0);
    expect(await shop.files()).toEqual({ 'out/r.md': 'sibling', 'out/j/r.md': 'one\ntwo\n' });
  });

  sandboxTest('edits a file by rename and a folder by moving and deleting', async () => {
    const shop = await openShop({ ...OWNED, 'src/a/1.c': '1', 'src/b/2.c': '2', 'notes/other.md': 'o' }, mounts);
    const job = await shop.stage('j', { edits: ['notes/n.md', 'src'] });
    expect(await job.run('sed -i s/n/N/ notes/n.md; mv src/a src/z; rm -r src/b')).toBe('');
    expect(lines(await job.publish(['notes/n.md']))).toEqual([
      'deleted src/a/1.c',
      'deleted src/b/2.c',
      'verified notes/n.md',
      'unclaimed src/z/1.c',
    ]);
    expect(await shop.owner('ls src; cat notes/*')).toBe('z\nNo');
  });

  sandboxTest('links inside edits are neither followed out nor lost', async () => {
    const shop = await openShop({ ...OWNED, 'src/f': 'f' }, mounts);
    await fill(shop.top, { 'private/key': 'secret' });
    await shop.owner('ln -s ../../private src/out; ln -s ../top.md src/top; ln -s f src/alias');
    const before = await shop.files();
    const job = await shop.stage('j', { edits: ['src'] });
    expect(await job.run('cat src/alias src/top')).toBe('ftop');
    expect(await job.run('cat src/out/key; echo x > src/top; rm src/out src/top')).not.toContain('secret');
    expect(lines(await job.publish())).toEqual(['refused src/out not-regular', 'refused src/top not-regular']);
    expect(await shop.files()).toEqual(before);
  });

  sandboxTest("a sibling's later file is no trespass and is not deleted", async () => {
    const shop = await openShop({ 'docs/old.md': 'old' }, mounts);
    const tidy = await shop.stage('tidy', { edits: ['docs'] });
    const sibling = await shop.stage('sibling', { writes: ['docs/'] });
    await sibling.run('echo s > docs/s.md; echo s > desktop/s.md');
    await sibling.publish();
    await tidy.run('rm -rf docs/* desktop/*');
    expect(await tidy.publish()).toMatchObject({ counts: { deleted: 1 }, trespassCount: 0 });
    expect(await shop.files()).toEqual({ 'docs/s.md': 's\n', 'desktop/s.md': 's\n' });
  });

  sandboxTest('adds to a shared folder outside the workspace', async () => {
    const shop = await openShop({}, mounts);
    await fill(shop.outside, { 'keep.txt': 'k' });
    const job = await shop.stage('j');
    const folder = job.standIns?.find(({ path }) => path === shop.outside)?.at ?? shop.outside;
    await job.run(`rm ${folder}/keep.txt; echo n > ${folder}/n.txt`);
    expect(await job.publish(['~/Desktop/n.txt'])).toMatchObject({ counts: { verified: 1 }, trespassCount: 1 });
    expect(await contentsOf(shop.outside)).toEqual({ 'keep.txt': 'k', 'n.txt': 'n\n' });
  });

  sandboxTest('leaves no empty folder behind, but keeps one that another stage needs, across a restart', async () => {
    const shop = await openShop({}, mounts);
    const [a, b] = await Promise.all(['a', 'b'].map((key) => shop.stage(key, { writes: ['jobs/both/'] })));
    await shop.stage('c', { writes: ['jobs/c/', 'other/file.md'] });
    await a.publish();
    const restarted = await createWorkspace(shop.options);
    await restarted.stage(b.request);
    await restarted.stage({ ...b.request, key: 'd' });
    await restarted.trespasses('d');
    expect(await b.run('echo 1 > jobs/both/f && rm jobs/both/f')).toBe('');
    await restarted.publish('b', { outputs: [], appends: [] });
    expect(await shop.owner('ls')).toBe('desktop\n');
  });

  sandboxTest('is found again as a run left it', async () => {
    const shop = await openShop(OWNED, mounts);
    const job = await shop.stage('j', { writes: ['out/'] });
    await job.run('echo half > out/f; echo kept > ~/note');
    const again = await (await createWorkspace(shop.options)).stage(job.request);
    expect(again.view).toEqual(job.view);
    expect(await job.run('cat out/f ~/note')).toBe('half\nkept\n');
  });

  sandboxTest('publishes from folders and files that the job made unreadable', async () => {
    const shop = await openShop({}, mounts);
    const job = await shop.stage('j', { writes: ['out/'] });
    await job.run('mkdir out/d; echo f > out/d/f; chmod 0 out/d/f out/d');
    expect(lines(await job.publish())).toEqual(['unclaimed out/d/f']);
  });
});

sandboxTest('search tools still see the folders beside a file target', async () => {
  const shop = await openShop(OWNED, true);
  const job = await shop.stage('j', { writes: ['report.md'] });
  expect(await job.run('grep -rl n .')).toBe('./notes/n.md\n');
});

test('a stage holds nothing of the folders that are not its targets', async () => {
  const shop = await openShop({ 'big/a/1': '1', 'jobs/old/1': '1' }, true);
  const { view } = await shop.stage('j', { writes: ['jobs/j/'] });
  const writable = view.folders.filter((folder) => folder.writable).map(({ target }) => target);
  expect(writable).toEqual([`${shop.root}/jobs/j`, `${shop.root}/desktop`, shop.outside]);
  expect(await contentsOf(`${shop.options.store}/stages/j/tree`)).toEqual({});
});

test('without mounts every folder appears at its own path', async () => {
  const { view } = await (await openShop(OWNED)).stage('j', { writes: ['out/'] });
  expect(view.folders.filter(({ source, target }) => source !== target)).toEqual([]);
});

test('a target that has become a link to another place is refused', async () => {
  const shop = await openShop({ 'docs/a': 'a', 'private/b': 'b' });
  const { request } = await shop.stage('first', { edits: ['docs'] });
  await shop.owner('rm -r docs; ln -s private docs');
  await expect(shop.workspace.stage({ ...request, key: 'second' })).rejects.toThrow(/docs now leads to another place/);
});

test('edits past the size limit are refused before anything is copied', async () => {
  const shop = await openShop();
  await shop.owner('mkdir big; dd if=/dev/null of=big/sparse bs=1 seek=30000000000');
  await expect(shop.stage('j', { edits: ['big'] })).rejects.toThrow(/more than 20 GiB/);
  expect(existsSync(`${shop.options.store}/stages/j`)).toBe(false);
});

test('a folder that cannot be used is named', async () => {
  const { options, root, top } = await openShop({ file: '' });
  await expect(createWorkspace({ ...options, shared: [`${root}/file`] })).rejects.toThrow(`shared folder ${root}/file`);
  await expect(createWorkspace({ ...options, shared: [top] })).rejects.toThrow(/Banto's own files .* are inside it/);
});
