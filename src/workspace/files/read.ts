import type { Reading } from '../../core/conversation/files.ts';
import { firstBy } from '../disk/pace.ts';
import { look, readAt, withRegular } from '../disk/regular.ts';
import { list } from '../disk/tree.ts';
import { LIMITS } from '../limits.ts';
import { isTemporary } from '../publish/step.ts';
import type { Site } from '../site.ts';
import { locateFor } from './locate.ts';

type Content = { text: string } | { error: string };

/** Reads files and lists folders for an agent that has no tools. */
export async function read(site: Site, agent: string, paths: string[]): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (const path of paths) readings.push({ path, ...(await contentOf(site, agent, path)) });
  return readings;
}

/** An agent's memory. A file that cannot be read says so, because an agent would write over an empty one. */
export async function memory(site: Site, agent: string): Promise<{ memory: string; tasks: string }> {
  const own = async (name: string) => {
    const content = await contentOf(site, agent, name);
    return 'text' in content ? content.text : `[${name} cannot be shown. ${content.error}]`;
  };
  const [notes, tasks] = await Promise.all([own('MEMORY.md'), own('TASKS.md')]);
  return { memory: notes, tasks };
}

async function contentOf(site: Site, agent: string, path: string): Promise<Content> {
  try {
    const place = await locateFor(site, agent, path);
    if (!place.ok) return { error: place.reason };
    const stats = await look(place.real);
    if (!stats) return place.memory ? { text: '' } : { error: 'There is no such file or folder.' };
    if (stats.isDirectory()) return { text: await listing(place.real) };
    if (!stats.isFile()) return { error: 'It is not a regular file.' };
    return await textOf(place.real, place.memory ? LIMITS.memoryBytes : LIMITS.readBytes);
  } catch (error) {
    return { error: `It cannot be read (${String(error)}).` };
  }
}

function textOf(path: string, limit: number): Promise<Content> {
  return withRegular(path, async (file, { size }) => {
    const bytes = await readAt(file, 0, Math.min(size, limit));
    const notText = { error: `It is not UTF-8 text (${size} bytes). A job can open it with other tools.` };
    if (bytes.includes(0)) return notText;
    try {
      const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: size > limit });
      return { text: size > limit ? `${text}\n[Cut here: this is the first ${limit} of ${size} bytes.]` : text };
    } catch {
      return notText;
    }
  });
}

async function listing(folder: string): Promise<string> {
  const entries = (await list(folder)).filter(({ name }) => !isTemporary(name));
  if (entries.length === 0) return '[The folder is empty.]';
  const first = await firstBy(entries, LIMITS.listedEntries, ({ name }) => name);
  // A name could otherwise pass for several lines of the listing.
  const lines = first.map((entry) => entry.name.replace(/\p{Cc}/gu, '?') + (entry.isDirectory() ? '/' : ''));
  if (entries.length > first.length) {
    lines.push(`[Cut here: these are the first ${first.length} of ${entries.length} entries.]`);
  }
  return lines.join('\n');
}
