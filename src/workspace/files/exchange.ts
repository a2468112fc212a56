import { randomUUID } from 'node:crypto';
import { mkdir, stat } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import type { Enclosure } from '../../core/conversation/files.ts';
import { loadRecord, saveRecord } from '../disk/records.ts';
import { copyTo, look } from '../disk/regular.ts';
import { removeTree } from '../disk/tree.ts';
import { LIMITS } from '../limits.ts';
import { fit, numbered } from '../paths.ts';
import { withLedger } from '../publish/ledger.ts';
import { put } from '../publish/put.ts';
import { shelved, type Site, spell } from '../site.ts';
import { locateFor } from './locate.ts';

/** Copies files for sending. The same key gives the same copies. */
export async function enclose(site: Site, key: string, agent: string, paths: string[]): Promise<Enclosure[]> {
  const folder = shelved(site, 'enclosures', key);
  const record = join(folder, 'enclosures.json');
  const finished = await loadRecord<Enclosure[]>(record);
  if (finished) return finished;
  await removeTree(folder);
  await mkdir(folder);
  const enclosures: Enclosure[] = [];
  for (const [index, path] of paths.entries()) {
    const copy = copyForSending(site, agent, path, join(folder, String(index)));
    enclosures.push({
      path,
      ...(await copy.catch((error: Error) => ({ error: `It cannot be read (${error.message}).` }))),
    });
  }
  await saveRecord(record, enclosures);
  return enclosures;
}

async function copyForSending(site: Site, agent: string, path: string, folder: string) {
  const place = await locateFor(site, agent, path);
  if (!place.ok) return { error: place.reason };
  const stats = await look(place.real);
  if (!stats) return { error: 'There is no such file.' };
  if (!stats.isFile()) return { error: 'It is not a regular file. Name the files in a folder one by one.' };
  const tooLarge = { error: `It is larger than ${LIMITS.enclosureBytes / 1024 ** 2} MiB, the most that can be sent.` };
  if (stats.size > LIMITS.enclosureBytes) return tooLarge;
  await mkdir(folder);
  const file = join(folder, basename(place.real));
  await copyTo(place.real, file, { sync: true });
  const { size } = await stat(file);
  return size > LIMITS.enclosureBytes ? tooLarge : { file, bytes: size };
}

/** Saves a file that a person sent, under the first name that is free or already holds these bytes. */
export function receive(site: Site, name: string, bytes: Uint8Array): Promise<{ path: string; file: string }> {
  return withLedger(site, `received-${randomUUID()}`, async (ledger) => {
    const inbox = await site.places.resolve('inbox');
    if (!inbox.ok) throw new Error(`The file cannot be saved. ${inbox.reason}`);
    const wanted = join(inbox.real, tame(name));
    for (let n = 1; ; n++) {
      const path = n === 1 ? wanted : numbered(wanted, n);
      const there = await look(path);
      if (there && (!there.isFile() || there.size !== bytes.length)) continue;
      const order = { path, source: bytes, replaces: (hash: string | undefined) => hash === undefined };
      const step = await ledger.once(path, path, put(site, ledger, { ...order, otherwise: 'leave' }));
      if (step.op === 'refuse') throw new Error(`The file cannot be saved in ${inbox.real} (${step.why}).`);
      if (step.op !== 'left') return { path: spell(site, path), file: path };
    }
  });
}

/** A name that is one visible file: no folders, control characters, wildcards, or leading dots and dashes. */
function tame(name: string): string {
  const plain = (name.toWellFormed().normalize().split(/[/\\]/).at(-1) ?? '')
    .replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}<>:"|?*`$~]/gu, '_')
    .replace(/^[\s.-]+/, '');
  const extension = fit(extname(plain), 32);
  return (fit(basename(plain, extension), 160) + extension).replace(/[\s.]+$/, '') || 'file';
}
