import { join } from 'node:path';
import type { FileOrder, FileResult, FileVersion } from '../../core/conversation/files.ts';
import { loadRecord, saveRecord } from '../disk/records.ts';
import { except, hashOfStart } from '../disk/regular.ts';
import { append } from '../publish/append.ts';
import { stepId } from '../publish/earlier.ts';
import { type Ledger, withLedger } from '../publish/ledger.ts';
import { put } from '../publish/put.ts';
import type { Step } from '../publish/step.ts';
import { shelved, type Site } from '../site.ts';
import { locateFor } from './locate.ts';

/** Does an agent's orders in turn, through the publisher. */
export async function write(
  site: Site,
  key: string,
  agent: string,
  orders: FileOrder[],
  replaceable: readonly FileVersion[],
): Promise<FileResult[]> {
  if (orders.length === 0) return [];
  const record = join(shelved(site, 'versions', key), 'results.json');
  const finished = await loadRecord<FileResult[]>(record);
  if (finished) return finished;
  const results: FileResult[] = [];
  const own = [...replaceable];
  await withLedger(site, key, async (ledger) => {
    for (const [index, order] of orders.entries()) results.push(await obey(site, ledger, { agent, index, own }, order));
  });
  await saveRecord(record, results);
  return results;
}

async function obey(
  site: Site,
  ledger: Ledger,
  { agent, index, own }: { agent: string; index: number; own: FileVersion[] },
  { op, path, content }: FileOrder,
): Promise<FileResult> {
  const place = await locateFor(site, agent, path);
  if (!place.ok) return { op, path, outcome: 'refused', why: place.outside ? 'outside-scope' : 'unwritable' };
  if (path.endsWith('/')) return { op, path, outcome: 'refused', why: 'not-regular' };
  const { real, key } = place;
  const replaces = (hash: string | undefined) =>
    hash === undefined || place.memory || own.some((version) => version.key === key && version.hash === hash);
  const attempt =
    op === 'append'
      ? append(site, real, content)
      : put(site, ledger, { path: real, source: Buffer.from(content), replaces, otherwise: 'leave' });
  const step = await ledger.once(stepId(index, real), real, attempt);
  if (step.op === 'refuse') return { op, path, outcome: 'refused', why: step.why };
  const { before, hash } = await hashesAround(step);
  const version = { key, hash };
  if (step.op === 'left') return { op, path, outcome: 'exists', version };
  if (step.op === 'create' || step.op === 'replace') own.push(version);
  return { op, path, outcome: 'done', version, ...(before !== undefined && { before }) };
}

/** The file as a step found it and as it left it. Lines that others have added since an append are in neither. */
async function hashesAround(step: Step): Promise<{ before?: string; hash: string }> {
  if (step.op === 'replace') return { before: step.base, hash: step.hash };
  if (step.op === 'same') return { before: step.hash, hash: step.hash };
  if (step.op !== 'append') return { hash: 'hash' in step ? step.hash : '' };
  const head = await hashOfStart(step.path, step.offset).catch(except('EACCES', 'ENOENT'));
  if (!head) return { before: '', hash: '' };
  const before = step.fresh ? undefined : head.copy().digest('hex');
  return { before, hash: head.update(step.gap + step.text).digest('hex') };
}
