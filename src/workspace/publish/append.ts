import { constants, fstatSync, ftruncateSync } from 'node:fs';
import type { FileHandle } from 'node:fs/promises';
import { hashOf, look, readAt, scan, withRegular } from '../disk/regular.ts';
import type { Site } from '../site.ts';
import { takesText } from './encoding.ts';
import { remove } from './put.ts';
import { type Attempt, makeFolders, type Step, type Versions, wayTo } from './step.ts';

type Append = Step & { op: 'append' };

const APPENDING = constants.O_RDWR | constants.O_APPEND;

/** Adds text at the end of a file, on a line of its own, in one write that cannot cover anyone else's. */
export const append =
  (site: Site, path: string, text: string): Attempt =>
  async (intend) => {
    const { why, made } = await wayTo(site, path);
    if (why) return { op: 'refuse', path, why };
    const real = await look(path);
    if (real && !real.isFile()) return { op: 'refuse', path, why: 'not-regular' };
    if (real && !(await takesText(path, text))) return { op: 'refuse', path, why: 'encoding' };
    const gap = real ? await withRegular(path, (file, { size }) => gapBefore(text, file, size)) : '';
    const step: Append = {
      op: 'append',
      path,
      offset: real?.size ?? 0,
      gap,
      text,
      fresh: !real,
      ...(made && { made }),
    };
    await intend(step);
    if (made) await makeFolders(path, made);
    const write = async (file: FileHandle, { size }: { size: number }): Promise<Append> => {
      // The owner may have added to it while the intent was being recorded.
      const done = size === step.offset ? step : { ...step, offset: size, gap: await gapBefore(text, file, size) };
      await add(file, Buffer.from(done.gap + text));
      return { ...done, fresh: step.fresh && size === 0 };
    };
    return withRegular(path, write, APPENDING | constants.O_CREAT);
  };

async function add(file: FileHandle, bytes: Buffer): Promise<void> {
  for (let sent = 0; sent < bytes.length;) sent += (await file.write(bytes, sent)).bytesWritten;
  await file.datasync();
}

async function gapBefore(text: string, file: FileHandle, size: number): Promise<string> {
  const tail = (await readAt(file, Math.max(0, size - 4096), 4096)).toString();
  if (text === '' || /^\r?\n/.test(text) || /^\uFEFF?$|\n$/.test(tail)) return '';
  return tail.includes('\r\n') ? '\r\n' : '\n';
}

/** After a crash: whether the text is in the file, at or after its offset. A write that was cut short is completed. */
export async function finishAppend(step: Append): Promise<boolean> {
  const real = await look(step.path);
  if (!real?.isFile() || real.size <= step.offset) return false;
  const text = Buffer.from(step.text);
  let window = Buffer.alloc(0);
  const search = (chunk: Buffer) => {
    window = Buffer.concat([window.subarray(-text.length), chunk]);
    return window.includes(text) && 'stop';
  };
  await scan(step.path, search, step.offset);
  if (window.includes(text)) return true;
  const whole = Buffer.from(step.gap + step.text);
  const written = real.size - step.offset;
  if (written !== window.length || !whole.subarray(0, written).equals(window)) return false;
  await withRegular(step.path, (file) => add(file, whole.subarray(written)), APPENDING);
  return true;
}

/** Takes an append back if it is still the file's tail. The ledger keeps the text. */
export const unappend =
  (site: Site, versions: Versions, { path, offset, gap, text, fresh }: Append): Attempt =>
  async (intend) => {
    const added = Buffer.from(gap + text);
    if (fresh) return remove(site, versions, path, await hashOf(added))(intend);
    const left: Step = { op: 'left', path, hash: '' };
    if ((await wayTo(site, path)).why || !(await look(path))?.isFile()) return left;
    const cut = async (file: FileHandle): Promise<Step> => {
      if (!(await readAt(file, offset, added.length + 1)).equals(added)) return left;
      const step: Step = { op: 'truncate', path, offset };
      await intend(step);
      // Synchronous, so that a line added in between has only microseconds in which to be cut with it.
      if (fstatSync(file.fd).size !== offset + added.length) return left;
      ftruncateSync(file.fd, offset);
      await file.datasync();
      return step;
    };
    return withRegular(path, cut, constants.O_RDWR);
  };
