import { realpath, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { failureOf, unstarted } from '../../agents/failure.ts';
import { containsPath } from '../../agents/sandbox/paths.ts';
import type { Outcome } from '../../core/model/outcome.ts';
import type { Agents, Run } from '../../host/ports/agents.ts';
import { type Line, partOf, replyOf, type Take } from './script.ts';
import type { Script } from './talkers.ts';

const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;

/** A take as a shell script, which does what the take says and prints the reply. */
function programOf(take: Take, beatMs: number): string {
  const { saves = {}, runs, onFailure = take } = take;
  const report = (line: Line) => {
    const [prose, actions] = replyOf(line);
    const shown = runs === undefined ? '' : `${quoted(`\`\`\`\n$ ${runs}\n`)} "$output" ${quoted('\n```\n')}`;
    return `printf %s ${quoted(prose)} ${shown} ${quoted(actions)}`;
  };
  return [
    `sleep ${beatMs / 1000}`,
    ...Object.entries(saves).map(([path, text]) => `printf %s ${quoted(text)} > ${quoted(path)}`),
    `if output=$(exec 2>&1; ${runs ?? ':'}); then ${report(take)}; else ${report(onFailure)}; fi`,
  ].join('\n');
}

/** With no sandbox a job has file tools and no shell. This stands in for those tools, and like them keeps to the stage. */
async function saveOnly(take: Take, { view }: Run): Promise<Outcome> {
  if (take.runs !== undefined) throw new Error('A command needs a sandbox.');
  for (const [path, text] of Object.entries(take.saves ?? {})) {
    const folder = await realpath(dirname(join(view.cwd, path)));
    if (!view.folders.some(({ source, writable }) => writable && containsPath(source, folder)))
      throw new Error(`${path} is outside the stage.`);
    // What is there may be a link to the workspace, which must not be written through.
    await rm(join(view.cwd, path), { force: true });
    await writeFile(join(view.cwd, path), text);
  }
  return { ok: true, text: replyOf(take).join(''), denied: [], usage: { contextTokens: 0 } };
}

/** Runs each job's take as a real process, on the `command` backend, in the real sandbox. */
export function scriptedWork(real: Agents, { incidents, words, beatMs }: Script): Agents['run'] {
  const pastChildren = new Set<string>();
  return async (run, signal) => {
    if (run.continuation?.includes('Verdict on job')) pastChildren.add(run.view.home);
    const part = partOf(/^Job: (.*)/.exec(run.briefing)?.[1] ?? '');
    const first = incidents().find(({ jobs }) => part in jobs)?.jobs[part] ?? { says: words.onlyAScript };
    const take = (pastChildren.has(run.view.home) && first.afterChildren) || first;
    const program = { command: programOf(take, beatMs), ports: [] };
    const outcome = await (real.sandbox.kind === 'none'
      ? saveOnly(take, run).catch((error: unknown) => unstarted(failureOf(error)))
      : real.run({ ...run, soul: { ...run.soul, program } }, signal));
    return { ...outcome, usage: { ...outcome.usage, usd: 0 } };
  };
}
