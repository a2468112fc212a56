import { mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** One model run, word for word. `previous` is the run before it in the same context. */
export type Raw = { agent: string; input: string; reply: string; contextTokens: number; previous?: string };

export type RawStore = ReturnType<typeof createRawStore>;

/** Raw replies as files, in folders of neighbouring runs, so that no folder grows large. */
export function createRawStore(root: string) {
  const fileOf = (run: string) => join(root, run.slice(0, -4).replace(/\D/g, '') || '0', `${run}.json`);
  let made = '';

  async function read(run: string): Promise<Raw | undefined> {
    try {
      return JSON.parse(await readFile(fileOf(run), 'utf8')) as Raw;
    } catch {
      return undefined;
    }
  }

  return {
    read,
    async write(run: string, raw: Raw): Promise<void> {
      const file = fileOf(run);
      if (made !== dirname(file)) await mkdir(dirname(file), { recursive: true });
      made = dirname(file);
      await writeFile(file, JSON.stringify(raw));
    },
    /** A run with all that came before it in its context, the oldest first; empty if any of it is gone. */
    async context(run: string): Promise<Raw[]> {
      const runs: Raw[] = [];
      for (let next: string | undefined = run; next !== undefined; next = runs.at(-1)?.previous) {
        const raw = await read(next);
        if (!raw) return [];
        runs.push(raw);
      }
      return runs.reverse();
    },
    async prune(before: number): Promise<void> {
      for (const name of await readdir(root).catch(() => [])) {
        const folder = join(root, name);
        for (const file of await readdir(folder)) {
          if ((await stat(join(folder, file))).mtimeMs < before) await rm(join(folder, file));
        }
        if (folder !== made && (await readdir(folder)).length === 0) await rm(folder, { recursive: true });
      }
    },
  };
}
