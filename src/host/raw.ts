import { mkdir, readdir, readFile, rm, rmdir, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** One model run, word for word. `previous` is the run before it in the same context. */
export type Raw = { agent: string; input: string; reply: string; contextTokens: number; previous?: string };

export type RawStore = ReturnType<typeof createRawStore>;

/** Raw replies as files, in folders of neighbouring runs, so that no folder grows large. */
export function createRawStore(root: string) {
  const fileOf = (run: string) => join(root, run.slice(0, -4).replace(/\D/g, '') || '0', `${run}.json`);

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
      await mkdir(dirname(file), { recursive: true });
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
      const isOld = async (path: string) => (await stat(path)).mtimeMs < before;
      for (const entry of await readdir(root, { withFileTypes: true }).catch(() => [])) {
        const folder = join(root, entry.name);
        const isDisused = await isOld(folder);
        for (const file of entry.isDirectory() ? await readdir(folder) : []) {
          if (await isOld(join(folder, file))) await rm(join(folder, file), { recursive: true });
        }
        // This fails, as it should, when anything is left.
        if (isDisused) await rmdir(folder).catch(() => {});
      }
    },
  };
}
