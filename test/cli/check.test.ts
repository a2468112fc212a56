import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';

const MAIN = join(import.meta.dirname, '../../src/main.ts');
const folder = mkdtempSync(join(tmpdir(), 'banto-check-'));
afterAll(() => rmSync(folder, { recursive: true }));

const run = (...args) =>
  spawnSync(process.execPath, [MAIN, 'check', ...args], { cwd: folder, env: {}, encoding: 'utf8' });
function check(content) {
  writeFileSync(join(folder, 'rows.jsonl'), content);
  return run('rows.jsonl');
}
const lines = (...rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

const promise = { id: 'a', lang: 'en', response: 'Spawning a worker.' };
const offer = { id: 2, lang: 'ja', response: '起動しましょうか？' };

test('prints what is missing from each row, and no scores without labels', () => {
  expect(check(lines(promise, offer, { ...promise, id: 'c', actions: { spawn: [{ id: 'x' }] } }))).toMatchObject({
    status: 0,
    stdout: lines({ id: 'a', missing: ['spawn'] }, { id: 2, missing: [] }, { id: 'c', missing: [] }),
    stderr: '',
  });
});

test('scores the labelled rows by language and overall', () => {
  const rows = [
    { ...promise, missing: ['spawn'] },
    { ...promise, missing: ['message'] },
    { ...promise, missing: [] },
    { ...offer, missing: ['spawn'] },
    offer,
  ];
  expect(check(lines(...rows)).stderr.split('\n')).toEqual([
    'en   rows 3  recall 1.000 (2/2)  precision 0.667 (2/3)  F1 0.800  exact 0.333',
    'ja   rows 1  recall 0.000 (0/1)  precision n/a (0/0)  F1 0.000  exact 0.000',
    'all  rows 4  recall 0.667 (2/3)  precision 0.667 (2/3)  F1 0.667  exact 0.250',
    '',
  ]);
});

test('reads a file with a byte order mark, CRLF and blank lines', () => {
  const { status, stdout } = check(`\uFEFF${JSON.stringify(promise)}\r\n\r\n  \r\n${JSON.stringify(offer)}`);
  expect([status, stdout]).toEqual([0, lines({ id: 'a', missing: ['spawn'] }, { id: 2, missing: [] })]);
});

test.each([
  ['broken JSON', '{"id":', /rows\.jsonl:3: not JSON/],
  ['no prose', '{"id":"b"}', /rows\.jsonl:3: response: /],
  ['an unknown label', '{"id":"b","response":"","missing":["spwan"]}', /rows\.jsonl:3: missing\.0: /],
  ['no object', '[]', /rows\.jsonl:3: row: /],
  ['Shift_JIS', Buffer.from('{"id":"b","response":"\x8b\x4e\x93\xae"}', 'latin1'), /rows\.jsonl:3: not UTF-8/],
])('names the file and line of a row with %s', (_, row, message) => {
  const { status, stdout, stderr } = check(Buffer.concat([Buffer.from(`${lines(promise)}\n`), Buffer.from(row)]));
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(message);
});

test('explains a missing file and a wrong call', () => {
  expect(run('absent.jsonl')).toMatchObject({ status: 1, stderr: 'banto check: cannot read absent.jsonl (ENOENT)\n' });
  expect(run()).toMatchObject({ status: 2, stderr: expect.stringMatching(/^Usage: banto check FILE.jsonl/) });
});
