import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import { deserialize, serialize } from 'node:v8';
import { deflate, inflateSync } from 'node:zlib';
import { KeyvSqlite } from '@keyv/sqlite';
import { Keyv } from 'keyv';
import { apply, type Fact } from '../core/apply.ts';
import { SetupError } from '../core/setup-error.ts';
import { initialState, type State } from '../core/state.ts';

/** The format of an entry. A change to the shape or meaning of a fact needs a new version and a migration. */
export const JOURNAL_VERSION = 1;

/** A checkpoint is only a short cut. Raise this when `State` changes, and the journal is replayed from its start. */
const CHECKPOINT_VERSION = 5;
const CHECKPOINT_EVERY = 1000;

/** How many input keys are remembered. Surfaces repeat only what is recent; bookmarks cover the rest. */
const KEYS = 5000;
const BATCH = 500;

type Entry = { v: number; at: number; key?: string; facts: Fact[] };
type Checkpoint = { v: number; journal: number; length: number; state: string; keys: string[] };

export type Journal = {
  readonly state: State;
  /** Whether the input with this key has been decided. */
  knows(key: string): boolean;
  /** Writes one entry, synced to disk, and then applies it. One call at a time. */
  append(entry: Omit<Entry, 'v'>): Promise<void>;
  close(): Promise<void>;
};

const keyOf = (number: number) => `entry:${String(number).padStart(12, '0')}`;

/** Opens the journal for this process alone, and replays it from its checkpoint. */
export async function openJournal(file: string): Promise<Journal> {
  const store = new KeyvSqlite({ uri: `sqlite://${file}`, driver: 'node:sqlite', wal: true, busyTimeout: 300 });
  // No error listener: with one, keyv swallows errors, and a failed read would pass for the end of the journal.
  const keyv = new Keyv({ store });
  let state = initialState;
  let keys = new Set<string>();
  let length = 0;
  let checkpointed = 0;

  function take({ key, facts }: Omit<Entry, 'v'>): void {
    state = facts.reduce(apply, state);
    length++;
    if (key === undefined) return;
    keys.add(key);
    for (const oldest of keys.values().take(Math.max(0, keys.size - KEYS))) keys.delete(oldest);
  }

  async function write(key: string, value: Entry | Checkpoint): Promise<void> {
    if (!(await keyv.set(key, value))) throw new Error(`The journal did not take ${key}`);
  }

  async function checkpoint(): Promise<void> {
    await setImmediate();
    // SQLite writes on this thread, and zlib works on another.
    const saved = (await promisify(deflate)(serialize(state), { level: 1 })).toString('base64');
    await write('checkpoint', {
      v: CHECKPOINT_VERSION,
      journal: JOURNAL_VERSION,
      length,
      state: saved,
      keys: [...keys],
    });
    checkpointed = length;
  }

  async function replay(): Promise<void> {
    const saved = await keyv.get<Checkpoint>('checkpoint');
    if (saved) checkVersion(saved.journal, file);
    const restored = saved?.v === CHECKPOINT_VERSION && restore(saved.state);
    if (restored) [state, keys, length, checkpointed] = [restored, new Set(saved.keys), saved.length, saved.length];

    const [newest] = (await store.query(
      "SELECT max(key) AS key FROM keyv WHERE key >= 'entry:' AND key < 'entry;'",
    )) as { key: string | null }[];
    const last = Number(newest?.key?.slice('entry:'.length) ?? 0);
    while (length < last) {
      const batch = Array.from({ length: Math.min(BATCH, last - length) }, (_, index) => keyOf(length + 1 + index));
      for (const entry of await keyv.getMany<Entry>(batch)) {
        if (!entry)
          throw new SetupError(
            `${file} is damaged: entry ${length + 1} of ${last} is missing. Restore it from a backup.`,
          );
        checkVersion(entry.v, file);
        take(entry);
      }
    }
  }

  try {
    await store.ready;
    // The lock is held from the first write, and the system frees it however this process ends.
    for (const sql of ['PRAGMA locking_mode=EXCLUSIVE', 'PRAGMA synchronous=FULL', 'BEGIN EXCLUSIVE', 'COMMIT'])
      await store.query(sql);
    await replay();
  } catch (error) {
    await keyv.disconnect().catch(() => {});
    if (error instanceof SetupError) throw error;
    if (/database is locked/.test(String(error)))
      throw new SetupError('Another Banto is already running in this folder. Stop it first.');
    throw new SetupError(
      `${file} cannot be opened (${String(error)}). Check that the disk has room, and that this user can write to the file and its folder.`,
    );
  }

  return {
    get state() {
      return state;
    },
    knows: (key) => keys.has(key),
    async append(entry) {
      await write(keyOf(length + 1), { v: JOURNAL_VERSION, ...entry });
      take(entry);
      if (length - checkpointed >= CHECKPOINT_EVERY) await checkpoint();
    },
    async close() {
      try {
        if (length > checkpointed) await checkpoint();
      } finally {
        await keyv.disconnect();
      }
    },
  };
}

function checkVersion(version: number, file: string): void {
  if (version <= JOURNAL_VERSION) return;
  throw new SetupError(
    `${file} was written by a newer Banto (format ${version}; this one reads up to ${JOURNAL_VERSION}). Upgrade Banto.`,
  );
}

/** An older Node may not read what a newer one serialised; the entries are always there to fall back on. */
function restore(saved: string): State | undefined {
  try {
    const state = deserialize(inflateSync(Buffer.from(saved, 'base64'))) as State;
    return Object.keys(initialState).every((part) => part in state) ? state : undefined;
  } catch {
    return undefined;
  }
}
