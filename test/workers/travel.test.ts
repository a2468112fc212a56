import { createWriteStream, existsSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { gzipSync } from 'node:zlib';
import { pack } from 'tar-stream';
import { expect, test } from 'vitest';
import { checkOutcome } from '../../src/core/worker/outcome.ts';
import { createVisits } from '../../src/workspace/travel/visit.ts';
import { lines, openShop, sh } from '../workspace/shop.ts';

const outcome = { ok: true as const, text: 'Done.', denied: [], usage: { usd: 0.5, contextTokens: 10 } };
const accept = (claimed) => checkOutcome(claimed, 5, 0);

/** A job's stage on the host, packed for a worker. */
async function dispatched() {
  const shop = await openShop({ 'doc/a.md': 'a', 'doc/run.sh': 'true', 'out/theirs.md': 'theirs', 'ref/r.md': 'r' });
  const job = await shop.stage('a', { writes: ['out/'], edits: ['doc/'] });
  const scans = job.request.scope.writes;
  const parcel = await shop.workspace.pack('a', { run: 'run-1', scans, besides: [] });
  const takeBack = () => shop.workspace.takeBack('a', 'run-1', accept);
  async function answer(entries: [object, string?][], report = {}) {
    const tar = pack();
    tar.entry({ name: 'report.json' }, JSON.stringify({ outcome, removed: [], ...report }));
    for (const [header, content = ''] of entries) tar.entry(header, content);
    tar.finalize();
    await pipeline(tar, createWriteStream(parcel.inbound));
  }
  return { shop, job, parcel, answer, takeBack };
}

test('what a job does on a worker is judged as if it had done it here', async () => {
  const { shop, job, parcel, takeBack } = await dispatched();
  const places = { ...job.request.scope, shared: ['desktop'] };
  const visit = await createVisits({ mounts: false, searchPath: '' }).open(
    join(shop.top, 'there'),
    { job: 'a', places },
    parcel.file,
  );
  await sh(
    visit.view.cwd,
    'mv doc/a.md doc/b.md; chmod +x doc/run.sh; rm out/theirs.md; : > out/e.md; echo x > stray.md',
  );
  await visit.pack(parcel.inbound, outcome);

  expect(await takeBack()).toEqual(outcome);
  const verdict = await job.publish(['doc/b.md', 'out/e.md']);
  expect(lines(verdict)).toEqual([
    'deleted doc/a.md',
    'empty out/e.md',
    'refused stray.md outside-scope',
    'verified doc/b.md',
    'unclaimed doc/run.sh',
  ]);
  expect(verdict.trespasses).toEqual([{ path: 'out/theirs.md', tried: 'delete' }]);
  expect(statSync(join(shop.root, 'doc/run.sh')).mode & 0o100).toBe(0o100);
});

test.each<[string, [object, string?][], object?]>([
  ['a path that climbs', [[{ name: '../../../../escaped' }, 'x']]],
  ['an absolute path', [[{ name: '/out/x' }, 'x']]],
  ['a link', [[{ name: 'out/l', type: 'symlink', linkname: '../ref' }]]],
  ['a hard link', [[{ name: 'out/l', type: 'link', linkname: 'out/good.md' }]]],
  ['a device', [[{ name: 'out/d', type: 'character-device' }]]],
  ['one name twice', [[{ name: 'out/good.md' }, 'x']]],
  ['a removal that climbs', [], { removed: ['../manifest.json'] }],
  ['a negative cost', [], { outcome: { ...outcome, usage: { usd: -1, contextTokens: 0 } } }],
  ['an absurd cost', [], { outcome: { ...outcome, usage: { usd: 1e6, contextTokens: 0 } } }],
  ['no outcome', [], { outcome: 'fine' }],
  ['an endless report', [], { outcome: { ...outcome, text: 'x'.repeat(5 * 2 ** 20) } }],
])('a result with %s is refused whole', async (_what, entries, report) => {
  const { job, answer, takeBack } = await dispatched();
  await answer([[{ name: 'out/good.md' }, 'good'], ...entries], report);
  await expect(takeBack()).rejects.toThrow(/plain path|EEXIST|report|outcome/);
  expect(lines(await job.publish())).toEqual([]);
});

test('a result that is compressed or cut short is refused', async () => {
  const { parcel, answer, takeBack } = await dispatched();
  writeFileSync(parcel.inbound, gzipSync(Buffer.alloc(2 ** 22)));
  await expect(takeBack()).rejects.toThrow(/tar/);
  await answer([[{ name: 'out/good.md' }, 'x'.repeat(9000)]]);
  truncateSync(parcel.inbound, 4096);
  await expect(takeBack()).rejects.toThrow(/end of data/);
});

test("a result reaches nothing through the stage's links, and nothing outside its scope", async () => {
  const { shop, job, answer, takeBack } = await dispatched();
  const before = await shop.files();
  const names = ['ref/r.md', 'ref/new.md', 'out/.git/config'];
  await answer(
    names.map((name) => [{ name }, 'x']),
    { removed: ['ref/r.md'] },
  );
  await takeBack();
  await job.publish(names);
  expect([await shop.files(), existsSync(join(shop.root, 'out/.git'))]).toEqual([before, false]);
});
