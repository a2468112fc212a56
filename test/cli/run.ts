import type { Banto } from '../support/banto.ts';

/** Runs one command to its end, and gives its exit code and all that it printed. */
export async function run(banto: Banto, args: string[], env?: Record<string, string>) {
  const before = banto.output().length;
  const code = await banto.launch(args, env).exited;
  return { code, text: banto.output().slice(before) };
}
