import { createHash } from 'node:crypto';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { readHomeFile } from '../home-files.ts';

/** The flags that carry on the context saved in a config folder, or else start the one that a later run will find. */
export async function findContext(config: string): Promise<{ flags: string[]; resumed: boolean }> {
  const hash = createHash('sha256').update(config).digest('hex');
  const id = hash.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
  const projects = join(config, 'projects');
  for (const project of await readdir(projects).catch(() => [])) {
    const file = join(projects, project, `${id}.jsonl`);
    if (await holdsMessage(file).catch(() => false)) return { flags: ['--resume', file], resumed: true };
    // A CLI killed early leaves a transcript that it will neither resume nor start again.
    await rm(file).catch(() => {});
  }
  return { flags: ['--session-id', id], resumed: false };
}

async function holdsMessage(file: string): Promise<boolean> {
  const saved = await readHomeFile(file);
  const start = saved.indexOf('"type":"user"');
  return start >= 0 && saved.includes('\n', start);
}
