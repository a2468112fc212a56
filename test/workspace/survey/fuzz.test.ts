import { join } from 'node:path';
import { expect, test } from 'vitest';
import { read } from '../../../src/workspace/survey/read/read.ts';
import { workspaceWith } from './support.ts';

const PIECES = [
  ...'()[]{}"\'`\\/$#<>|&;:=,.+%*!?~ \n\t\uFDD0\uFDD1\uFDD2あに'.split(''),
  ...'${|$(|"""|f"{|/*|<<E\n|=>|```sh\n| a |a=|a/b.md|"a/b"| x.py |..|を保存'.split('|'),
  ...'def f(|function |for | in |import |from |return | if |open(|,"w")|join(|os.system('.split('|'),
  ...'cd |cp |sh -c |eval |Save to |openById(|.worksheet(|spreadsheets/d/|A!A1'.split('|'),
];
const PROMPT = 'Run a.sh, a.py, a.js and `make`, with a.yaml and a.ini.';
const scripts = (source) =>
  Object.fromEntries(['a.sh', 'a.py', 'a.js', 'Makefile', 'a.yaml', 'a.ini'].map((name) => [name, source]));

test('no text makes a survey fail, grant a place outside, or show a mark of its own', async () => {
  let seed = 7;
  const pick = () => PIECES[(seed = (seed * 48_271) % 2_147_483_647) % PIECES.length];
  let findings = 0;
  for (let round = 0; round < 150; round++) {
    const source = Array.from({ length: 300 }, pick).join('');
    const { root, survey } = workspaceWith(scripts(source));
    const { found } = await survey(`${PROMPT}\n${source}`);
    findings += found.length;
    expect(found.filter(({ target }) => target && !target.key.startsWith(join(root, '..')))).toEqual([]);
    expect(JSON.stringify(found)).not.toMatch(/[\uFDD0-\uFDD2]/);
  }
  expect(findings).toBeGreaterThan(100);
});

// At this size, anything worse than linear time or bounded depth would run out of time or of stack.
test.each(['(', '$(', '"${', '`${', 'f"{', 'a=>', 'a+', 'a=a+a\n', 'a=$a$a\n', 'eval ', '/[', ' ', 'a.'])(
  'a script that is all %j is read to its end',
  (piece) => {
    const filler = piece.repeat(100_000 / piece.length) + ')'.repeat(100_000);
    for (const format of ['shell', 'python', 'javascript', 'prose', 'settings', 'npm', 'make']) {
      expect(() => read({ source: filler, format, file: 'a', line: 1, mentions: [] })).not.toThrow();
    }
  },
);
