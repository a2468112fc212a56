import { appendFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { LISTED } from '../../src/core/job/verdict.ts';
import { contentsOf, fill, lines, openShop } from './shop.ts';

describe('claims', () => {
  test('only a new, non-empty file is verified', async () => {
    const shop = await openShop({ 'out/old.md': 'old' });
    const job = await shop.stage('j', { writes: ['out/'] });
    await job.sh('cd out; echo n > new.md; : > empty.md; : > .keep');
    const verdict = await job.publish(['out/new.md', 'out/none.md', 'out/empty.md', 'out/old.md']);
    expect(lines(verdict)).toEqual([
      'missing out/none.md',
      'empty out/empty.md',
      'unchanged out/old.md',
      'verified out/new.md',
      'unclaimed out/.keep',
    ]);
    expect(verdict.failedClaims).toBe(3);
    expect(await shop.files()).toHaveProperty(['out/.keep'], '');
  });

  test.each([
    'out/が.md',
    './out//が.md',
    'out/が.md'.normalize('NFD'),
    'out/../out/が.md',
    '{root}/out/が.md',
    '{cwd}/out/が.md',
    '~/../workspace/out/が.md',
    'out',
    'out/',
    '.',
  ])('%s names the file', async (claim) => {
    const shop = await openShop();
    const job = await shop.stage('j', { writes: ['out/'] });
    await job.sh('echo 1 > out/が.md');
    const text = claim.replace('{root}', shop.root).replace('{cwd}', job.view.cwd);
    expect(lines(await job.publish([text, text]))).toEqual(['verified out/が.md']);
  });

  test.each([
    ['elsewhere/none.md', 'missing'],
    ['/nowhere/x.md', 'missing'],
    ['', 'missing'],
    ['a\0b', 'missing'],
    ['out/', 'missing'],
    ['notes/', 'unchanged'],
    ['notes/n.md', 'unchanged'],
    ['notes/n.md/x', 'missing'],
  ])('%j is %s when the job wrote nothing', async (claim, status) => {
    const job = await (await openShop({ 'notes/n.md': 'n' })).stage('j', { writes: ['out/'] });
    expect(await job.publish([claim])).toMatchObject({ files: [{ status, claimed: true }], failedClaims: 1 });
  });

  test('a folder of empty files, a deleted file and a file only touched all fail', async () => {
    const job = await (await openShop({ 'e/a': 'a', 'e/b': 'b' })).stage('j', { writes: ['out/'], edits: ['e'] });
    await job.sh(': > out/x; rm e/a; printf b > e/b');
    const verdict = await job.publish(['out', 'e/a', 'e/b']);
    expect(lines(verdict)).toEqual(['deleted e/a', 'missing e/a', 'empty out', 'unchanged e/b', 'unclaimed out/x']);
  });

  test("a job's earlier files are verified again, and are its to edit until someone else changes them", async () => {
    const shop = await openShop();
    const first = await shop.stage('j.1', { writes: ['out/'] });
    await first.sh('cd out; echo 1 | tee same edited owners');
    await first.publish();
    await shop.owner('echo owner > out/owners');
    const second = await shop.stage('j.2', { writes: ['out/'], earlier: ['j.1'] });
    await second.sh('cd out; echo 2 >> edited; rm owners');
    const verdict = await second.publish(['out/same', 'out/edited']);
    expect([lines(verdict), verdict.trespassCount]).toEqual([['verified out/edited', 'verified out/same'], 1]);
    expect(await shop.files()).toEqual({ 'out/same': '1\n', 'out/edited': '1\n2\n', 'out/owners': 'owner\n' });
  });

  test('after a clash a job sees both files, and may go on editing its own', async () => {
    const shop = await openShop();
    const first = await shop.stage('j.1');
    await first.sh('printf job > desktop/f');
    await shop.owner('printf owner > desktop/f');
    await first.publish();
    for (const [key, ...earlier] of [
      ['j.2', 'j.1'],
      ['j.3', 'j.1', 'j.2'],
    ]) {
      const next = await shop.stage(key, { earlier });
      expect(await next.sh('cat desktop/f; printf + >> "desktop/f (2)"')).toBe('owner');
      expect(await next.publish(['desktop/f'])).toMatchObject({ failedClaims: 0, trespassCount: 0 });
    }
    expect(await shop.files()).toEqual({ 'desktop/f': 'owner', 'desktop/f (2)': 'job++' });
  });

  test('a long verdict lists failures first and counts the rest', async () => {
    const job = await (await openShop()).stage('j', { writes: ['out/'] });
    await job.sh('for i in $(seq 250); do echo $i > out/$i; done');
    const verdict = await job.publish(['out/z']);
    expect(verdict.counts).toEqual({ missing: 1, unclaimed: 250 });
    expect([verdict.files.length, verdict.files[0].status]).toEqual([LISTED, 'missing']);
  });
});

describe('publishing', () => {
  test('takes regular files only, and nothing under .git', async () => {
    const shop = await openShop({ 'top.md': 'top' });
    const job = await shop.stage('j', { writes: ['out/'] });
    await job.sh(`cd out; ln -s ${shop.root}/top.md link; ln -s ${shop.root} dir; mkfifo fifo
      mkdir .git .GIT sub; echo x | tee .git/config .GIT/config sub/.git "$(printf 'bad\\377')"
      dd if=/dev/null of=huge bs=1 seek=9000000000`);
    const verdict = await job.publish(['out/link', 'out/.git/config']);
    expect(lines(verdict).toSorted()).toEqual([
      'refused out/.GIT git',
      'refused out/.git git',
      'refused out/.git/config git',
      'refused out/bad\uFFFD unwritable',
      'refused out/dir not-regular',
      'refused out/fifo not-regular',
      'refused out/huge too-large',
      'refused out/link not-regular',
      'refused out/sub/.git git',
    ]);
    expect([verdict.failedClaims, await shop.files()]).toEqual([2, { 'top.md': 'top' }]);
  });

  test('publishes nothing from a stage past the size limit', async () => {
    const shop = await openShop();
    const job = await shop.stage('j', { writes: ['out/'] });
    await job.sh('for i in 1 2 3; do dd if=/dev/null of=out/$i bs=1 seek=8000000000; done');
    await expect(job.publish()).rejects.toThrow(/more than 20 GiB/);
    expect(await shop.owner('ls')).toBe('desktop\n');
  });

  test('follows no link that has appeared at the destination', async () => {
    const shop = await openShop({ 'private/f': 'mine' });
    const job = await shop.stage('j', { writes: ['out/'] });
    await job.sh('mkdir out/d; echo 1 | tee out/d/new out/f');
    await shop.owner('mkdir out; ln -s ../private out/d; ln -s ../private/f out/f');
    expect(lines(await job.publish())).toEqual(['refused out/d/new not-regular', 'unclaimed out/f as out/f (2)']);
    expect(await contentsOf(join(shop.root, 'private'))).toEqual({ f: 'mine' });
  });

  test('keeps every version when many jobs publish one name at once', async () => {
    const shop = await openShop();
    const jobs = await Promise.all(Array.from({ length: 12 }, (_, n) => shop.stage(`j${n}`)));
    await Promise.all(jobs.map((job, n) => writeFile(join(job.view.cwd, 'desktop/r.md'), `v${n}`)));
    const verdicts = await Promise.all(jobs.map((job) => job.publish(['desktop/r.md'])));
    const files = await shop.files();
    expect(verdicts.map(({ files: [file] }) => files[file.savedAs ?? file.path])).toEqual(jobs.map((_, n) => `v${n}`));
    expect(verdicts.filter(({ files: [file] }) => file.clash)).toHaveLength(11);
  });

  test("never overwrites or deletes the owner's change, nor brings back what they deleted", async () => {
    const shop = await openShop({ 'e/edited': '0', 'e/deleted': '0', 'e/gone': '0' });
    const job = await shop.stage('j', { edits: ['e'] });
    await job.sh('cd e; printf j | tee edited gone; rm deleted; mkdir d; printf j > d/f');
    await shop.owner('cd e; printf o | tee edited deleted d; rm gone');
    expect(lines(await job.publish())).toEqual([
      'kept e/deleted',
      'unclaimed e/d/f as e/d (2)/f',
      'unclaimed e/edited as e/edited (2)',
      'unclaimed e/gone as e/gone (2)',
    ]);
    expect(await shop.owner('cd e; cat edited deleted d "edited (2)"')).toBe('oooj');
  });

  test('a file and a folder can trade places, and trade back', async () => {
    const before = { 'e/a': 'a', 'e/b/deep/inner': 'b' };
    const shop = await openShop(before);
    const job = await shop.stage('j', { edits: ['e'] });
    await job.sh('cd e; rm -r a b; mkdir -p a/deep; printf 1 > a/deep/f; printf 2 > b');
    await job.publish();
    expect(await shop.files()).toEqual({ 'e/a/deep/f': '1', 'e/b': '2' });
    await shop.workspace.undo(['j']);
    expect(await shop.files()).toEqual(before);
  });

  test('modes survive, without setuid', async () => {
    const shop = await openShop({ 'e/renamed': '0', 'e/private': '0', 'e/chmod': '0', 'e/owners': '0' });
    await shop.owner('cd e; chmod 755 renamed; chmod 600 private; chmod 644 chmod owners');
    const job = await shop.stage('j', { edits: ['e'] });
    await job.sh(`cd e; umask 022; for f in renamed private; do echo 1 > t; mv t $f; done
      chmod 700 chmod; echo 1 > owners; echo 1 > new; chmod 4755 new`);
    await shop.owner('chmod 640 e/owners');
    await job.publish();
    expect(await shop.owner('cd e; ls -l chmod new owners private renamed | cut -c2-10 | xargs')).toBe(
      'rwx------ rwxr-xr-x rw-r----- rw------- rwxr-xr-x\n',
    );
  });

  test('a repeat gives the same verdict and changes nothing', async () => {
    const shop = await openShop();
    const job = await shop.stage('j');
    await job.sh('echo 1 > desktop/f');
    const verdict = await job.publish(['desktop/f']);
    await shop.owner('rm desktop/f');
    expect([await job.publish(['desktop/f']), await shop.files()]).toEqual([verdict, {}]);
  });
});

describe('appends', () => {
  test('from two jobs and the owner at once all survive', async () => {
    const shop = await openShop({ 'desktop/log': '' });
    const rows = (who: string) => Array.from({ length: 20 }, (_, n) => `${who}${n}\n`);
    const jobs = await Promise.all(['a', 'b'].map((key) => shop.stage(key)));
    const adding = (who: string) => rows(who).map((content) => ({ path: 'desktop/log', content }));
    const owner = async () => {
      for (const row of rows('o')) await appendFile(join(shop.root, 'desktop/log'), row);
    };
    await Promise.all([jobs[0].publish([], adding('a')), jobs[1].publish([], adding('b')), owner()]);
    const found = (await shop.files())['desktop/log'].split(/(?<=\n)/);
    for (const who of 'abo') expect(found.filter((row) => row.startsWith(who))).toEqual(rows(who));
    expect(found).toHaveLength(60);
  });

  test.each([
    ['a', 'b\n', 'a\nb\n'],
    ['a\n', 'b', 'a\nb'],
    ['a', '\nb', 'a\nb'],
    ['a\r\nb', 'c', 'a\r\nb\r\nc'],
    ['', 'b', 'b'],
  ])('%j and %j give %j', async (before, content, after) => {
    const shop = await openShop({ 'desktop/log': before });
    await (await shop.stage('j')).publish([], [{ path: 'desktop/log', content }]);
    expect(await shop.files()).toEqual({ 'desktop/log': after });
  });

  test("go only to shared folders and the job's own scope", async () => {
    const shop = await openShop({ 'notes/n': 'n' });
    await shop.owner('ln -s ../notes/n desktop/link; mkfifo desktop/fifo');
    const paths = ['notes/n', 'desktop/link', '../x', 'desktop/.git/config', 'desktop/fifo', 'out/new/log'];
    const job = await shop.stage('j', { writes: ['out/'] });
    const verdict = await job.publish(
      ['out/new/log'],
      paths.map((path) => ({ path, content: 'x\n' })),
    );
    expect([verdict.counts, verdict.failedClaims]).toEqual([{ refused: 5, appended: 1 }, 5]);
    expect(await shop.files()).toEqual({ 'notes/n': 'n', 'desktop/link': '-> ../notes/n', 'out/new/log': 'x\n' });
  });
});

describe('encodings', () => {
  const bytes = (...parts: (string | Uint8Array)[]) => Buffer.concat(parts.map((part) => Buffer.from(part)));
  // 名前,100 and 東京,200
  const sjis = Buffer.from('96bc914f2c3130300d0a', 'hex');
  const sjisRow = Buffer.from('938c8b9e2c3230300d0a', 'hex');
  const utf16 = Buffer.from('\uFEFFname,1\n', 'utf16le');

  test.each([
    ['Shift-JIS', sjis, '東京,200\n', false],
    ['Shift-JIS', sjis, 'tokyo,200\n', true],
    ['UTF-16', utf16, 'tokyo,200\n', false],
    ['UTF-16 without a mark', utf16.subarray(2), 'tokyo,200\n', false],
    ['long UTF-8', bytes('名前\n'.repeat(100_000)), '東京\n', true],
  ])('an append to %s (%#)', async (_, before, content, taken) => {
    const shop = await openShop({ 'desktop/t.csv': before });
    const verdict = await (await shop.stage('j')).publish([], [{ path: 'desktop/t.csv', content }]);
    expect(lines(verdict)).toEqual([taken ? 'appended desktop/t.csv' : 'refused desktop/t.csv encoding']);
    expect((await readFile(join(shop.root, 'desktop/t.csv'))).equals(bytes(before, taken ? content : ''))).toBe(true);
  });

  test.each([
    ['a UTF-8 row in Shift-JIS', sjis, bytes(sjis, '東京,200\n'), false],
    ['a UTF-8 cell in Shift-JIS', sjis, bytes(sjis.subarray(0, 5), '百\r\n'), false],
    ['Shift-JIS read as UTF-8', sjis, bytes(sjis.toString(), 'x\n'), false],
    ['a Shift-JIS row in UTF-8', bytes('名前,1\n'), bytes('名前,1\n', sjisRow), false],
    ['an ASCII row in UTF-16', utf16, bytes(utf16, 'a,2\n'), false],
    ['UTF-16 read as UTF-8', utf16, bytes(utf16.toString()), false],
    ['a Shift-JIS row in Shift-JIS', sjis, bytes(sjis, sjisRow), true],
    ['an ASCII row in Shift-JIS', sjis, bytes(sjis, 'a,2\n'), true],
    ['a whole conversion to UTF-8', sjis, bytes('名前,100\n'), true],
    ['a whole conversion from UTF-8', bytes('名前,100\n'), sjis, true],
    ['a UTF-16 row in UTF-16', utf16, bytes(utf16, Buffer.from('上,2\n', 'utf16le')), true],
    ['a binary file', bytes('\0', sjis), bytes('\0', sjis, '東京'), true],
  ])('an edit that makes %s', async (_, before, after, taken) => {
    const shop = await openShop({ 't.csv': before });
    const job = await shop.stage('j', { edits: ['t.csv'] });
    await fill(job.view.cwd, { 't.csv': after });
    expect(lines(await job.publish(['t.csv']))).toEqual([taken ? 'verified t.csv' : 'refused t.csv encoding']);
    expect(await readFile(join(shop.root, 't.csv'))).toEqual(taken ? after : before);
  });
});
