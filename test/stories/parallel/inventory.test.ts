import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { needBubblewrap } from '../../support/sandbox.ts';
import { open, prepare, summary } from '../story.ts';
import { acting, doing, flat, pausing, proposing } from './support.ts';

beforeEach(needBubblewrap);

const SHEET = '1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74OgvE2upms';

test('targets two scripts deep are shown with their lines and held, and a yes covers only what the card showed', async () => {
  const python = `import gspread\nbook = gc.open_by_key("${SHEET}")\nbook.worksheet("Sales").append_row(row)\nopen("exports/sales.csv", "w")\n`;
  // Long enough to be read in another thread, which has to find its code in the built program.
  const shell = `python3 tools/push.py\nbash tools/gone.sh\n${'# A remark.\n'.repeat(2000)}`;
  const banto = await open({
    files: { 'tools/sync.sh': shell, 'tools/push.py': python },
  });
  const { discord } = banto;
  const prompt = 'Run tools/sync.sh';
  const first = pausing(banto, 'a', 'echo 1 > exports/sales.csv; echo 1 > exports/other.csv; echo 1 > logs/sync.log');
  const card = await proposing(banto, { id: 'a', prompt });
  for (const line of [
    'writes exports/sales.csv at tools/push.py:4',
    `sheets ${SHEET} / Sales at tools/push.py:`,
    'unknown (not there) tools/gone.sh at tools/sync.sh:2',
  ])
    expect(flat(card)).toContain(line);

  banto.write('tools/push.py', `${python}open("logs/sync.log", "w")\n`);
  discord.react(card, '✅');
  const grown = await banto.card('Its targets grew', card);
  expect(flat(grown)).toContain('writes logs/sync.log at tools/push.py:5');
  expect(banto.requestsOf('a')).toEqual([]);
  discord.react(grown, '✅');
  await first.reached();

  const second = await proposing(banto, { id: 'b', prompt });
  expect(flat(second)).toContain(`${SHEET} / Sales same sheet: run in turn a, b`);
  discord.react(second, '✅');
  await discord.waitFor(/Job `b`.*next in line for/);
  expect(banto.requestsOf('b')).toEqual([]);
  first.finish();
  await summary(banto, 'b');
  expect(['exports/sales.csv', 'logs/sync.log', 'exports/other.csv'].map(banto.read)).toEqual([
    '1\n',
    '1\n',
    undefined,
  ]);
});

test('places are compared as they really are, and each overlap says how it is resolved', async () => {
  const [composed, decomposed] = ['NFC', 'NFD'].map((form) => 'out/ガイド.md'.normalize(form));
  const banto = await prepare({ files: { 'out/keep.md': 'keep' }, yaml: 'shared: [~/Desktop]' });
  mkdirSync(join(banto.home, 'Desktop'));
  symlinkSync('out', join(banto.workspace, 'link'));
  symlinkSync(banto.home, join(banto.workspace, 'away'));
  await banto.start();

  for (const [spawn, reason] of [
    [[{ id: 'x', writes: ['away/x/'] }], 'leads outside the workspace'],
    [[{ id: 'x', writes: ['../x/'] }], 'leads outside the workspace'],
    [
      [
        { id: 'x', after: ['y'] },
        { id: 'y', after: ['x'] },
      ],
      'goes round in a cycle',
    ],
  ] as const) {
    const seen = banto.model.requests.length;
    await acting(banto, { spawn: spawn.map((job) => ({ prompt: 'Work', ...job })) });
    await banto.model.waitFor(
      (request) => banto.model.requests.indexOf(request) > seen && request.last.includes(reason),
    );
  }

  banto.jobs.a = doing(`echo a > ${composed}; echo a > ${banto.home}/Desktop/a.md`, {
    outputs: [composed, '~/Desktop/a.md'],
  });
  banto.jobs.b = doing(`echo b > ${composed}`, { outputs: [composed] });
  const card = await proposing(
    banto,
    { id: 'a', writes: [composed, '~/Desktop/'] },
    { id: 'b', writes: [`link/../${composed.replace('out', 'link')}`, 'away/Desktop'] },
    { id: 'c', writes: [decomposed], scans: ['./link/'], after: ['a', 'b'] },
  );
  const text = flat(card).normalize();
  expect(text).toContain(`same file: saved separately a: ${composed} b: out/ガイド.b.md c: out/ガイド.c.md`);
  expect(text).toContain('out/ scan over output: protected scanned by c written by a, b');
  expect(text).toContain('Desktop/ same folder: no conflict a, b');
  banto.discord.react(card, '✅');

  expect(await summary(banto, 'c')).not.toContain('NOT verified');
  expect([composed, 'out/ガイド.b.md', '../../home/Desktop/a.md'].map(banto.read)).toEqual(['a\n', 'b\n', 'a\n']);
  expect(banto.requestsOf('x')).toEqual([]);
});

test('a job that is stopped while its card is open is marked there, and a yes starts only the rest', async () => {
  const banto = await open();
  const { discord } = banto;
  const card = await proposing(banto, { id: 'a' }, { id: 'b' }, { id: 'c', after: ['b'] });
  await discord.command('stop', { job: 'b' });
  const edited = await discord.waitFor(/Will not run.*`b`, `c`/);
  expect([edited.id, edited.content]).toEqual([card.id, expect.stringMatching(/^Start 1 job\? `a` </)]);

  discord.react(card, '✅');
  await summary(banto);
  expect(new Set(banto.model.requests.flatMap(({ job }) => job ?? []))).toEqual(new Set(['a']));
  expect(banto.pings()).toHaveLength(1);
});
