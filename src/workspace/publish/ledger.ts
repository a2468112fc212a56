import { appendFileSync } from 'node:fs';
import { appendFile, mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { batched, each } from '../disk/pace.ts';
import { loadList } from '../disk/records.ts';
import { except, failedWith, syncFolder, withOpen } from '../disk/regular.ts';
import { list } from '../disk/tree.ts';
import { ancestors } from '../paths.ts';
import { shelved, type Site } from '../site.ts';
import { finishAppend } from './append.ts';
import { type Attempt, landed, resumed, type Step, type Versions } from './step.ts';

const MAX_ATTEMPTS = 20;
const UNWRITABLE = ['EACCES', 'EPERM', 'EROFS', 'ENAMETOOLONG', 'EINVAL', 'EILSEQ', 'EBUSY', 'ETXTBSY', 'EFBIG'];

type Line = { id: string; step: Step; state: 'intended' | 'done' | 'dropped' };

/** The record of one key's changes to real files, through which each of them happens once. */
export type Ledger = Versions & {
  /** Gives the step that `id` took before, or else attempts it now, with the file at `path` locked. */
  once(id: string, path: string, attempt: Attempt, again?: (before: Step) => boolean): Promise<Step>;
};

const logOf = (site: Site, key: string) => join(shelved(site, 'versions', key), 'steps.jsonl');

async function readLog(site: Site, key: string): Promise<Map<string, Line>> {
  const lines = new Map<string, Line>();
  await loadList<Line>(logOf(site, key), (line) => {
    lines.delete(line.id);
    lines.set(line.id, line);
  }).catch(except('ENOENT'));
  return lines;
}

/** The steps that a key has taken, by id, in order. */
export async function stepsOf(site: Site, key: string): Promise<Map<string, Step>> {
  const steps = new Map<string, Step>();
  for (const { id, step, state } of (await readLog(site, key)).values()) if (state === 'done') steps.set(id, step);
  return steps;
}

// The line break in front parts a line from one that a crash cut short.
const asText = (line: Line) => `\n${JSON.stringify([line])}\n`;

async function outcomeOf({ id, step }: Line): Promise<Line> {
  const done = await (step.op === 'append' ? finishAppend(step) : landed(step)).catch(except(...UNWRITABLE));
  return { id, step, state: done ? 'done' : 'dropped' };
}

/** The folders in which a step added or removed a name. */
function foldersChangedBy(step: Step): string[] {
  if (step.op === 'same' || step.op === 'left' || step.op === 'refuse') return [];
  const folders = ancestors(step.path);
  return folders.slice(0, 'made' in step && step.made ? folders.indexOf(step.made) + 2 : 1);
}

/** Settles what a crash left half done. It must run before anything else changes those files. */
export async function recover(site: Site): Promise<void> {
  for (const { name: key } of await list(join(site.store, 'publishing'))) {
    const open = [...(await readLog(site, key)).values()].filter((line) => line.state === 'intended');
    for (const line of open) await appendFile(logOf(site, key), asText(await outcomeOf(line)), { flush: true });
    await rm(shelved(site, 'publishing', key));
  }
}

/** Opens a key's ledger for `use`. Once that has ended, its changes are on disk. */
export async function withLedger<T>(site: Site, key: string, use: (ledger: Ledger) => Promise<T>): Promise<T> {
  const folder = shelved(site, 'versions', key);
  const marker = shelved(site, 'publishing', key);
  await Promise.all([mkdir(folder, { recursive: true }), writeFile(marker, '')]);
  const lines = await readLog(site, key);
  const touched = new Set([folder]);
  const result = await withOpen([logOf(site, key), 'a'], async (log) => {
    await Promise.all([folder, dirname(folder), dirname(marker)].map(syncFolder));
    const record = (line: Line) => appendFileSync(log.fd, asText(line));
    const syncLog = batched(() => log.datasync());

    const settle = async (id: string, path: string, attempt: Attempt): Promise<Step> => {
      const tried = lines.get(id)?.step;
      for (let tries = 0; tries < MAX_ATTEMPTS; tries++) {
        try {
          const step = await attempt((intent) => {
            const line: Line = { id, step: resumed(intent, tried), state: 'intended' };
            lines.set(id, line);
            record(line);
            return syncLog();
          });
          if (step) return resumed(step, tried);
        } catch (error) {
          const line = lines.get(id);
          if (line?.state === 'intended' && (await outcomeOf(line)).state === 'done') return line.step;
          if (failedWith(error, ...UNWRITABLE)) break;
          // These mean that the file or its folder changed under the attempt.
          except('ENOENT', 'ENOTDIR', 'EEXIST', 'ELOOP', 'EISDIR')(error);
        }
        lines.delete(id);
      }
      return { op: 'refuse', path, why: 'unwritable' };
    };

    const once: Ledger['once'] = (id, path, attempt, again) =>
      site.lock(path, async () => {
        const line = lines.get(id);
        const before = line?.state === 'intended' ? await outcomeOf(line) : line;
        const repeat = before?.state === 'done' && !again?.(before.step);
        const step = repeat ? before.step : await settle(id, path, attempt);
        if (!repeat || before !== line) record({ id, step, state: 'done' });
        for (const changed of foldersChangedBy(step)) touched.add(changed);
        return step;
      });

    const value = await use({ folder, sync: batched(() => syncFolder(folder)), once });
    await each([...touched], syncFolder);
    await log.datasync();
    return value;
  });
  await rm(marker);
  return result;
}
