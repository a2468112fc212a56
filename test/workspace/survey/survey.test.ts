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
  ['a.py in.csv out/a.csv', 'p.add_argument("src")\np.add_argument("to")\nopen(p.parse_args().to, "w")'],
  ['a.py in.csv out/a.csv', 'src, to = sys.argv[1:]\nopen(to, "w")'],
  ['a.py --to out/a.csv', 'def args():\n    return p.parse_args()\ndef main(a):\n    open(a.to, "w")\nmain(args())'],
  ['a.py --to out/a.csv', '@click.command()\n@click.option("--to", default="b.csv")\ndef main(to):\n    open(to, "w")'],
  ['a.js in.csv out/a.csv', 'const [, to] = process.argv.slice(2); writeFile(to, s)'],
  ['a.js -t out/a.csv', "writeFile(parseArgs({ options: { to: { short: 't' } } }).values.to, s)"],
  ['a.js --to out/a.csv', "program.option('--to <file>', '', 'b.csv').action((o) => writeFile(o.to, s))"],
  ['a.sh -t out/a.csv', 'TO=b.csv\nwhile getopts t: o; do case $o in t) TO=$OPTARG ;; esac; done\necho > $TO'],
  ['a.sh --to out/a.csv', 'TO=b.csv\ncase $1 in\n--to) TO="$2" ;;\nesac\necho > $TO'],
])('what is passed in `%s` reaches %s', async (command, source) => {
  expect(await workspaceWith({ [command.slice(0, 4)]: source }).found(`Run \`./${command}\``)).toEqual(['out/a.csv']);
});

test.each(['python -m tools.a', 'bash tools/b', 'uv run tools/a.py'])(
  '%s is followed without backticks',
  async (command) => {
    const { found } = workspaceWith({ 'tools/a.py': 'open("a.txt", "w")', 'tools/b': 'echo > a.txt' });
    expect(await found(`First ${command} and then report.`)).toEqual(['a.txt']);
  },
);

test('a script that is not UTF-8 is reported, and gives only the paths that can be read', async () => {
  // 表 in Shift_JIS, whose second byte is a backslash.
  const source = Buffer.from('echo "\x95\x5c" > a.txt\r\necho > out/\x95\x5c.csv\r\necho > \x95\x5c/b.csv', 'latin1');
  expect(await workspaceWith({ 'a.sh': source }).found('Run a.sh')).toEqual([
    'a.txt',
    'out/',
    'computed …/b.csv',
    'unreadable a.sh',
  ]);
});

test('a script with no ending is known by its #! line, after a byte-order mark too', async () => {
  const { found } = workspaceWith({ go: '\uFEFF#!/bin/sh\r\necho > a.txt\r\n' });
  expect(await found('Run `./go now`')).toEqual(['a.txt']);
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
  const long = (last) => 'total = total + 1\n'.repeat(10_000) + last;
  const { located } = workspaceWith({ 'a.py': long('img.save("out/a.png")'), 'b.py': long('# Illustrator') });
  expect(await located('Run a.py and b.py')).toEqual(['out/a.png @ a.py:10001', 'resource design @ b.py:10001']);
});

test('a second survey sees a script as it is now', async () => {
  const { root, found } = workspaceWith({ 'a.sh': '' });
  expect(await found('Run a.sh')).toEqual([]);
  writeFileSync(join(root, 'a.sh'), 'echo > new.txt');
  expect(await found('Run a.sh')).toEqual(['new.txt']);
});
