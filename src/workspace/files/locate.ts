import { realpath } from 'node:fs/promises';
import { join, normalize } from 'node:path';
import { except } from '../disk/regular.ts';
import type { Site } from '../site.ts';

export type Located =
  | { ok: true; real: string; key: string; memory: boolean }
  | { ok: false; reason: string; outside?: true };

/** The real place that an agent means. `MEMORY.md` and `TASKS.md` are its own. */
export async function locateFor(site: Site, agent: string, path: string): Promise<Located> {
  const name = normalize(path);
  if (name === 'MEMORY.md' || name === 'TASKS.md') {
    if (/^\.{0,2}$|\//.test(agent)) return { ok: false, reason: `${JSON.stringify(agent)} has no memory folder.` };
    const own = join(site.memory, agent, name);
    const real = (await realpath(own).catch(except('ENOENT'))) ?? own;
    return { ok: true, real, key: real.normalize(), memory: true };
  }
  const place = await site.places.resolve(path, { literal: true });
  return place.ok ? { ok: true, real: place.real, key: place.target.key, memory: false } : place;
}
