import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SHEET, workspaceWith } from './support.ts';

test('declared places are resolved, each once', async () => {
  const { survey } = workspaceWith({ 'code/.git/HEAD': '' });
  expect(
    await survey('', { writes: ['out', './out/'], edits: ['old/*.txt'], scans: ['.'], repo: 'code/' }),
  ).toMatchObject({
    ok: true,
    writes: [{ path: 'out' }],
    edits: [{ path: 'old' }],
    scans: [{ path: '.' }],
    repo: { path: 'code' },
  });
});

test.each([
  [{ edits: ['gone.md'] }, 'does not exist'],
  [{ repo: 'old' }, 'not the root of a git repository'],
  [{ writes: ['code/.git/hooks/x'] }, 'under .git/'],
  [{ scans: ['..'] }, 'outside'],
])('%j is refused', async (job, reason) => {
  expect(await workspaceWith().survey('', job)).toEqual({ ok: false, reason: expect.stringContaining(reason) });
});

test('scripts are followed across languages, and each finding says where it is', async () => {
  const { located } = workspaceWith({
    'tools/run.sh':
      '#!/bin/sh\r\ncd "$(dirname "$0")"\r\n. ./env.sh\r\npython3 post.py "$OUT/a.csv"\r\n./gone.sh\r\n./last',
    'tools/env.sh': 'OUT=../out',
    'tools/post.py': 'from lib import ledger\nimport settings\n\nopen(sys.argv[1], "w")\nledger.add(settings.TAB)',
    'tools/settings.py': 'TAB = "Sales"',
    'tools/lib/ledger.py': `def add(tab):\n    gc.open_by_key("${SHEET}").worksheet(tab)`,
    'tools/last': "#!/usr/bin/env node\nimport { DIR } from './dirs.js';\nwriteFile(`${DIR}/b.txt`)",
    'tools/dirs.ts': "export const DIR = 'made';",
  });
  const soul = { file: 'souls/worker.md', text: 'You draw.\nUse Illustrator.', line: 11 };
  expect(await located('First look.\nThen run tools/run.sh', { soul })).toEqual([
    'out/a.csv @ tools/post.py:4',
    'tools/made/b.txt @ tools/last:3',
    'sheet ID Sales @ tools/lib/ledger.py:2',
    'resource design @ souls/worker.md:12',
    'missing gone.sh @ tools/run.sh:5',
  ]);
});

test.each([
  ['Run python gen.py and check it.', ['out/default.csv']],
  ['Run python gen.py --target out/mine.csv.', ['out/mine.csv']],
  ['Run `python gen.py -t out/mine.csv`', ['out/mine.csv']],
])('an option replaces its default: %s', async (prompt, expected) => {
  const source = 'p.add_argument("-t", "--target", default="out/default.csv")\nopen(p.parse_args().target, "w")';
  expect(await workspaceWith({ 'gen.py': source }).found(prompt)).toEqual(expected);
});

test.each([
  [{ writes: ['out/', 'old/'] }, ['edit old/kept.txt']],
  [{ edits: ['old/'] }, ['out/a.txt']],
])('what %j covers is left out', async (job, expected) => {
  const { found } = workspaceWith({ 'a.sh': 'echo > out/a.txt; echo > old/kept.txt' });
  expect(await found('Run a.sh', job)).toEqual(expected);
});

test('a chain is followed five scripts deep, and a cycle once', async () => {
  const chain = [1, 2, 3, 4, 5, 6].map((n) => [`${n}.sh`, `sh 1.sh; sh ${n + 1}.sh; echo > ${n}.txt`]);
  expect(await workspaceWith(Object.fromEntries(chain)).found('Run 1.sh')).toEqual([
    ...[1, 2, 3, 4, 5].map((n) => `${n}.txt`),
    'too-deep 6.sh',
  ]);
});

test('what cannot be read is unknown, and nothing outside is read', async () => {
  const { root, found } = workspaceWith({ 'big.py': '#'.repeat(300_000), 'binary.sh': '\0', 'any.sh': 'sh "$1"' });
  writeFileSync(join(root, '../private.sh'), 'echo > out/a.txt');
  symlinkSync('../private.sh', join(root, 'link.sh'));
  expect(await found('Run big.py, binary.sh, link.sh and any.sh')).toEqual([
    'too-large big.py',
    'unreadable binary.sh',
    'unreadable link.sh',
    'computed …',
  ]);
});

test('a long script is read to its last line', async () => {
  const { located } = workspaceWith({ 'a.py': `${'total = total + 1\n'.repeat(10_000)}img.save("out/a.png")` });
  expect(await located('Run a.py')).toEqual(['out/a.png @ a.py:10001']);
});

test('a second survey sees a script as it is now', async () => {
  const { root, found } = workspaceWith({ 'a.sh': '' });
  expect(await found('Run a.sh')).toEqual([]);
  writeFileSync(join(root, 'a.sh'), 'echo > new.txt');
  expect(await found('Run a.sh')).toEqual(['new.txt']);
});
