import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { packageRoot } from '../config/package-root.ts';

/** `banto --version`. */
export async function version(): Promise<number> {
  const manifest: unknown = JSON.parse(await readFile(join(packageRoot, 'package.json'), 'utf8'));
  process.stdout.write(`${z.object({ version: z.string() }).parse(manifest).version}\n`);
  return 0;
}
