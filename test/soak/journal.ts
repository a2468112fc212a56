import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';

/** The journal of a folder in which no Banto is running. */
const openIn = (folder: string) => new DatabaseSync(join(folder, '.banto/journal.sqlite'));

/** Every fact in it, in order. */
export function factsIn(folder: string) {
  using database = openIn(folder);
  const rows = database.prepare("SELECT value FROM keyv WHERE key LIKE 'entry:%' ORDER BY key").all();
  return rows.flatMap(({ value }) => JSON.parse(value as string).value.facts);
}

/** Makes the next start replay every entry. */
export function dropCheckpoint(folder: string) {
  using database = openIn(folder);
  database.exec("DELETE FROM keyv WHERE key = 'checkpoint'");
}
