import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { openJournal } from '../../src/host/journal.ts';

async function written(entries: number) {
  const folder = mkdtempSync(join(tmpdir(), 'banto-journal-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'journal.sqlite');
  const journal = await openJournal(file);
  for (let entry = 1; entry <= entries; entry++) {
    await journal.append({
      at: entry,
      key: `k${entry}`,
      facts: [{ type: 'bookmarked', name: `n${entry % 3}`, value: `:${entry}\ud800` }],
    });
  }
  const { state } = journal;
  await journal.close();
  return { file, state };
}

function sql(file: string, statement: string) {
  using database = new DatabaseSync(file);
  database.exec(statement);
}

const NO_CHECKPOINT = "DELETE FROM keyv WHERE key = 'checkpoint';";

test.each([
  ['its checkpoint', "DELETE FROM keyv WHERE key < 'entry:000000001200' AND key != 'checkpoint'"],
  ['its entries alone', NO_CHECKPOINT],
  [
    'its entries, when the checkpoint cannot be read',
    `UPDATE keyv SET value = replace(value, '"state":"', '"state":"AAAA') WHERE key = 'checkpoint'`,
  ],
])('the state and the known keys come back from %s', async (_, statement) => {
  const { file, state } = await written(1200);
  sql(file, statement);
  const journal = await openJournal(file);
  expect(journal.state).toEqual(state);
  expect([journal.knows('k1'), journal.knows('k1201')]).toEqual([true, false]);
  await journal.close();
});

test.each([
  ['a gap', `${NO_CHECKPOINT} DELETE FROM keyv WHERE key = 'entry:000000000002'`, /entry 2 of 3 is missing/],
  ['a newer entry', `${NO_CHECKPOINT} UPDATE keyv SET value = replace(value, '"v":1', '"v":2')`, /newer Banto/],
  ['a newer checkpoint', `UPDATE keyv SET value = replace(value, '"journal":1', '"journal":2')`, /newer Banto/],
])('%s stops the start', async (_, statement, message) => {
  const { file } = await written(3);
  sql(file, statement);
  await expect(openJournal(file)).rejects.toThrow(message);
});

test('a second opener is refused until the first has closed', async () => {
  const { file } = await written(1);
  const first = await openJournal(file);
  await expect(openJournal(file)).rejects.toThrow(/already running/);
  await first.close();
  await (await openJournal(file)).close();
});
