import { expect, test } from 'vitest';
import { render } from '../../src/cards/render.ts';
import { planned, planOf, settings, target } from './samples.ts';

const show = (inventory, lang = 'en') => render(planOf(inventory), { lang, settings });
const crowd = (count) =>
  Array.from({ length: count }, (_, n) =>
    planned(
      `chapter-${n}`,
      { scans: [target('jobs/')] },
      `第${n}章の資料を調べて、${'要点を丁寧にまとめる。'.repeat(8)}`,
    ),
  );

test.each([
  [['several'], '✅❌🔁'],
  [['relayed'], '✅❌'],
  [[], ''],
])('a plan that asks %j offers "%s"', (asks, offered) => {
  const { text } = show({ rows: [planned('a', {}, 'Mark each ✅ or ❌')], asks });
  expect(text.replace(/[^✅❌🔁]/gu, '')).toBe(offered);
  expect(text.startsWith('Started 1 job: `a`')).toBe(asks.length === 0);
});

const app = { resources: ['design-app'] };

test.each([
  ['a resource', [planned('a', app)], ' enforced\n  resources design-app'],
  ['a sheet', [planned('a', { sheets: [{ id: 'abc', tab: 'Q1' }] })], ' only declared\n  sheets abc / Q1'],
  ['network', [planned('a', { network: true })], ' only declared\n  network: anywhere\n enforced\n  writes jobs/a/'],
  [
    'a resource beside network',
    [planned('a', app), planned('b', { network: true })],
    ' only declared\n  resources design-app',
  ],
  ['a repo', [planned('a', { repo: target('app/') })], ' enforced\n  repo app/'],
])('says how far %s is enforced', (_, rows, words) => {
  expect(show({ rows }).text).toContain(words);
});

test.each([
  [{ kind: 'edits' }, 'run in turn\n  a, b'],
  [{ kind: 'sheet' }, 'run in turn\n  a, b'],
  [{ kind: 'same-folder' }, 'no conflict'],
  [{ kind: 'same-repo' }, 'a clone each'],
  [{ kind: 'scan' }, 'protected\n  scanned by a\n  written by b'],
  [{ kind: 'same-file', places: ['x.md', 'x.b.md'] }, 'saved separately\n  a: x.md\n  b: x.b.md'],
])('says how an overlap of %j is resolved', (overlap, words) => {
  expect(show({ rows: [planned('a')], overlaps: [{ what: 'x.md', jobs: ['a', 'b'], ...overlap }] }).text).toContain(
    words,
  );
});

test.each(['en', 'ja'])('twelve jobs are one card in %s, with each job’s targets', (lang) => {
  const { text, attachments } = show({ rows: crowd(12) }, lang);
  for (const { id } of crowd(12)) expect(text).toContain(`jobs/${id}/`);
  expect(attachments).toMatchObject([{ name: 'inventory.txt', text: expect.stringContaining(crowd(12)[11].task) }]);
});

test('200 jobs keep the conflicts first, the risky targets and the shared folders', () => {
  const rows = [...crowd(199), planned('last', { edits: [target('ledger.csv')], network: true })];
  const overlaps = [{ kind: 'edits', what: 'ledger.csv', jobs: ['live', 'last'] }];
  const { text, attachments } = show({ rows, overlaps, live: [planned('live')] });
  expect(text).toMatch(/```\n\[overlaps]\nledger.csv.*network: anywhere.*edits ledger.csv.*\nlive\n.*\ndesktop\n```/s);
  for (const { id } of rows) expect(attachments[0].text).toContain(`writes jobs/${id}/`);
});

test('jobs that scan one place are one overlap', () => {
  const overlaps = [{ kind: 'scan', what: 'out/', jobs: ['a', 'b', 'c'], alsoScanning: ['b'] }];
  expect(show({ rows: crowd(3), overlaps }).text).toMatch(/with 1 overlap\?.*scanned by a, b\n  written by b, c\n\n/s);
});
