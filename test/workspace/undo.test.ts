import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { contentsOf, fill, openShop } from './shop.ts';

const BEFORE = { 'e/changed': 'c', 'e/d/moved': 'm', 'e/deleted': 'd', 'desktop/log': 'one' };

async function busyJob() {
  const shop = await openShop(BEFORE);
  await shop.owner('chmod 750 e/deleted');
  const job = await shop.stage('j', { edits: ['e'], writes: ['jobs/j/'] });
  await job.sh('echo made > jobs/j/new; cd e; echo 1 > changed; mv d z; rm deleted');
  const appends = ['desktop/log', 'desktop/log', 'desktop/fresh'].map((path) => ({ path, content: 'two\n' }));
  await job.publish([], appends);
  return shop;
}

test('undo puts everything back, keeps what it removes, and can be repeated', async () => {
  const shop = await busyJob();
  const undone = await shop.workspace.undo(['j']);
  expect(undone).toEqual({
    restored: ['desktop/log', 'e/changed', 'e/d/moved', 'e/deleted'],
    removed: ['desktop/fresh', 'e/z/moved', 'jobs/j/new'],
    skipped: [],
  });
  expect(await shop.workspace.undo(['j'])).toEqual(undone);
  expect(await shop.files()).toEqual(BEFORE);
  expect(await shop.owner('ls; ls -l e/deleted | cut -c2-10')).toBe('desktop\ne\nrwxr-x---\n');
  expect(Object.values(await contentsOf(`${shop.options.store}/versions`))).toContain('made\n');
});

test('undo leaves later work alone', async () => {
  const shop = await busyJob();
  await shop.owner('for f in e/changed e/deleted jobs/j/new desktop/log desktop/fresh; do echo later >> $f; done');
  const { 'e/z/moved': moved, ...later } = await shop.files();
  const { skipped } = await shop.workspace.undo(['j']);
  expect(skipped).toEqual(['desktop/fresh', 'desktop/log', 'e/changed', 'e/deleted', 'jobs/j/new']);
  expect(await shop.files()).toEqual({ ...later, 'e/d/moved': moved });
});

test('a moved file stays where it is while later work has its old name', async () => {
  const shop = await openShop({ 'e/a': 'first' });
  const job = await shop.stage('j', { edits: ['e'] });
  await job.sh('mv e/a e/b');
  await job.publish();
  await shop.owner('printf later > e/a');
  expect((await shop.workspace.undo(['j'])).skipped).toEqual(['e/a', 'e/b']);
  expect(await shop.files()).toEqual({ 'e/a': 'later', 'e/b': 'first' });
  await shop.owner('rm e/a');
  await shop.workspace.undo(['j']);
  expect(await shop.files()).toEqual({ 'e/a': 'first' });
});

test('what was skipped can be undone once the later job has been', async () => {
  const shop = await openShop({ f: '0' });
  for (const key of ['a', 'b']) {
    const job = await shop.stage(key, { edits: ['f'] });
    await job.sh(`printf ${key} > f`);
    await job.publish();
  }
  expect((await shop.workspace.undo(['a'])).skipped).toEqual(['f']);
  expect(await shop.workspace.undo(['a', 'b', 'unknown'])).toEqual({ restored: ['f'], removed: [], skipped: [] });
  expect(await shop.files()).toEqual({ f: '0' });
});

test('undo removes the folders that were made to mount a stage on', async () => {
  const shop = await openShop({}, true);
  const { view, publish } = await shop.stage('j', { writes: ['jobs/j/'] });
  await fill(view.folders.find(({ target }) => target.endsWith('jobs/j'))!.source, { f: 'f' });
  await publish();
  expect((await shop.workspace.undo(['j'])).removed).toEqual(['jobs/j/f']);
  expect(await shop.owner('ls')).toBe('desktop\n');
});

test('prune removes what is old and not kept, and no real file', async () => {
  const shop = await busyJob();
  const live = await shop.stage('live');
  await live.sh(`mkdir -p desktop/d; touch "desktop/d/$(printf 'bad\\377')"; chmod 0 desktop/d`);
  const files = await shop.files();
  const left = () =>
    ['stages/j', 'homes/j', 'versions/j', 'stages/live'].map((p) => existsSync(`${shop.options.store}/${p}`));
  const later = Date.now() + 60_000;
  await shop.workspace.prune({ stages: 0, versions: 0 }, new Set());
  expect(left()).toEqual([true, true, true, true]);
  await shop.workspace.prune({ stages: later, versions: 0 }, new Set(['live']));
  expect(left()).toEqual([false, false, true, true]);
  await shop.workspace.prune({ stages: later, versions: later }, new Set());
  expect([left(), await shop.files()]).toEqual([[false, false, false, false], files]);
});
