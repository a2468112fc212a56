import { createWriteStream } from 'node:fs';
import { mkdir, open, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { TRAVEL } from '../../core/worker/worker.ts';
import { look, withRegular } from '../disk/regular.ts';
import { removeTree } from '../disk/tree.ts';

const REPORT = 'report.json';

/** A regular file, and its name in a parcel. */
export type Packed = { name: string; source: string };

/** Whether a path can only lead down from where it starts. */
export const isPlainPath = (path: string): boolean =>
  Buffer.byteLength(path) <= 2048 &&
  !path.includes('\0') &&
  path.split('/').every((name) => !/^\.{0,2}$/.test(name) && Buffer.byteLength(name) <= 255);

/** Counts the files that it is given, and throws as soon as they are too many or too large to travel. */
export function tally(what: string): (size: number) => void {
  let [files, bytes] = [0, 0];
  return (size) => {
    [files, bytes] = [files + 1, bytes + size];
    if (files <= TRAVEL.files && bytes <= TRAVEL.bytes) return;
    const limit = files > TRAVEL.files ? `${TRAVEL.files.toLocaleString('en')} files` : `${TRAVEL.bytes / 2 ** 20} MiB`;
    throw new Error(`${what} come to more than ${limit}, the limit for a job on a worker. Give it a smaller part.`);
  };
}

/** Writes a parcel whole or not at all. It is a tar file with no compression, so it unpacks to no more than its size. */
export async function writeParcel(file: string, what: string, files: Packed[], report?: unknown): Promise<void> {
  const measure = tally(what);
  for (const { source } of files) measure((await look(source))?.size ?? 0);
  const json = Buffer.from(JSON.stringify(report ?? null));
  if (json.length > TRAVEL.reportBytes) throw new Error(`Its report is over ${TRAVEL.reportBytes / 2 ** 20} MiB.`);

  const tar = (await import('tar-stream')).pack();
  async function fill(): Promise<void> {
    tar.entry({ name: REPORT }, json);
    for (const { name, source } of files) {
      await withRegular(source, async (from, { size, mode, mtime }) => {
        if (size === 0) return void tar.entry({ name, mode, mtime }, '');
        const content = from.createReadStream({ autoClose: false, end: size - 1 });
        await pipeline(content, tar.entry({ name, size, mode, mtime }));
      });
    }
    tar.finalize();
  }
  const filled = fill().catch((error: Error) => tar.destroy(error));
  await pipeline(tar, createWriteStream(`${file}.new`, { mode: 0o600, flush: true })).finally(() => filled);
  await rename(`${file}.new`, file);
}

/** Unpacks a parcel that nobody vouches for into a new folder. Anything but regular files with plain paths is refused. */
export async function readParcel(file: string, into: string): Promise<{ names: string[]; report: unknown }> {
  await removeTree(into);
  await mkdir(into, { recursive: true });
  const tar = (await import('tar-stream')).extract();
  const source = (await open(file)).createReadStream();
  let damage: Error | undefined;
  tar.once('error', (error: Error) => (damage = error));
  const fed = pipeline(source, tar).catch((error: Error) => tar.destroy(error));
  const measure = tally('The files');
  const names: string[] = [];
  let report: string | undefined;
  try {
    for await (const entry of tar) {
      const { name, type, size, mode, mtime } = entry.header;
      if (type !== 'file' || !isPlainPath(name))
        throw new Error(`${JSON.stringify(name.slice(0, 100))} is not a regular file with a plain path.`);
      if (report === undefined) {
        if (name !== REPORT || size > TRAVEL.reportBytes) throw new Error('Its report is missing or too large.');
        report = await text(entry);
        continue;
      }
      measure(size);
      await mkdir(dirname(join(into, name)), { recursive: true });
      const copy = await open(join(into, name), 'wx', (mode & 0o755) | 0o600);
      try {
        for await (const chunk of entry) await copy.writeFile(chunk as Uint8Array);
        if (mtime) await copy.utimes(mtime, mtime);
      } finally {
        await copy.close();
      }
      names.push(name);
    }
  } catch (error) {
    throw damage ?? error;
  } finally {
    source.destroy();
    await fed;
  }
  return { names, report: JSON.parse(report ?? 'null') };
}
