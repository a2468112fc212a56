import { createHash } from 'node:crypto';
import { constants, open, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';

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

// The job can put anything at this path, so nothing is followed or waited for, and only so much is read.
async function holdsMessage(file: string): Promise<boolean> {
  const handle = await open(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const { size } = await handle.stat();
    const { buffer } = await handle.read(Buffer.alloc(Math.min(size, 16 * 2 ** 20)));
    const start = buffer.indexOf('"type":"user"');
    return start >= 0 && buffer.includes('\n', start);
  } finally {
    await handle.close();
  }
}
