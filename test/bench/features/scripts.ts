import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { call, run } from '../../stories/console/calls.ts';
import type { Feature } from './feature.ts';
import { prose } from './talk.ts';

export const send: Feature = {
  usual: 10_000,
  of: 'characters from a script',
  async run(bench, length) {
    const message = prose(length);
    const { json } = await bench.time('`POST /send` with `wait`', () =>
      call(bench, 'POST /send', { body: { message, wait: true } }),
    );
    assert.equal(json.status, 'answered');
    const { out } = await bench.time('`banto send --wait`', () => run(bench, ['send', '--wait'], message));
    assert.match(out, /Noted/);
  },
};

const REPLIES = [
  (row: number) => `I have started ${row} jobs for the report, and saved the notes to notes/${row}.md.`,
  (row: number) => `There are ${row} kinds of tea in stock. Shall I list them?`,
  (row: number) => `${row}件の記事をワーカーに依頼しました。終わり次第ご報告します。`,
];

export const check: Feature = {
  usual: 1000,
  of: 'replies to check',
  async run(bench, rows) {
    const file = join(bench.root, 'replies.jsonl');
    const line = (id: number) => JSON.stringify({ id, response: REPLIES[id % REPLIES.length](id) });
    writeFileSync(file, Array.from({ length: rows }, (_, id) => line(id)).join('\n'));
    const { out } = await bench.time('`banto check`', () => run(bench, ['check', file]), { probed: false });
    assert.equal(out.trim().split('\n').length, rows);
  },
};
