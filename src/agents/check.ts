import type { View } from '../host/ports/workspace.ts';
import { moveInto } from './environment.ts';
import { failureOf } from './failure.ts';
import { bareCell } from './sandbox/sandbox.ts';
import type { Machine } from './site.ts';

const OUTPUT_KEPT = 16_000;

/** Runs a shell command in the sandbox, with no network and no model. A check that could not run has not passed. */
export async function runCheck(
  { sandbox, inherited }: Machine,
  command: string,
  view: View,
  signal: AbortSignal,
): Promise<{ passed: boolean; output: string }> {
  if (sandbox.status.kind === 'none') return { passed: false, output: `Not run: ${sandbox.status.why}` };
  try {
    signal.throwIfAborted();
    const env = { ...inherited, ...(await moveInto(view.home)) };
    const child = await sandbox.start(['/bin/sh', '-c', `exec </dev/null 2>&1\n${command}`], env, bareCell(view));
    let output = '';
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => (output = (output + chunk).slice(-OUTPUT_KEPT)));
    const abort = () => void child.end(0);
    signal.addEventListener('abort', abort);
    if (signal.aborted) abort();
    const { code, stderr } = await child.gone;
    signal.removeEventListener('abort', abort);
    return { passed: code === 0, output: (output + stderr).toWellFormed() };
  } catch (error) {
    return { passed: false, output: `Not run: ${failureOf(error).detail}` };
  }
}
