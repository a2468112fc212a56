import type { Child } from './launch.ts';

const LONGEST = 4 * 2 ** 20;

/** Gives a command its whole input and waits until it is gone. Rejects, once it is, if it printed without end. */
export async function capture(child: Child, input: string): Promise<Awaited<Child['gone']> & { stdout: string }> {
  let stdout = '';
  child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
    if (stdout.length > LONGEST) return;
    stdout += chunk;
    if (stdout.length > LONGEST) void child.end(0);
  });
  child.write(input);
  child.closeInput();
  const exit = await child.gone;
  if (stdout.length > LONGEST) throw new Error('The program printed more than four million characters, and was ended.');
  return { ...exit, stdout };
}
