import { randomUUID } from 'node:crypto';
import { constants, open, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const MOST = 16 * 2 ** 20;

/** The start of a file in a job's home. The job can put anything at the path, so nothing is followed or waited for. */
export async function readHomeFile(file: string): Promise<Buffer> {
  const handle = await open(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const { size } = await handle.stat();
    return (await handle.read(Buffer.alloc(Math.min(size, MOST)))).buffer;
  } finally {
    await handle.close();
  }
}

/** Writes a file at the top of a job's home, replacing a link that the job left there instead of following it. */
export async function writeHomeFile(home: string, name: string, content: string): Promise<void> {
  const draft = join(home, `.${randomUUID()}`);
  try {
    await writeFile(draft, content, { flag: 'wx' });
    await rename(draft, join(home, name));
  } finally {
    await rm(draft, { force: true });
  }
}
