import { join } from 'node:path';
import type { Outcome } from '../core/model/outcome.ts';
import type { Run } from '../host/ports/agents.ts';
import type { Dialogue } from './backends/backend.ts';
import { moveInto, withoutSecrets } from './environment.ts';
import { ABORTED, failureOf, unstarted } from './failure.ts';
import { mcpNeeds } from './mcp.ts';
import { openGateway } from './sandbox/gateway.ts';
import { makeSocketFolder } from './scratch.ts';
import type { Setting } from './setting.ts';

const CARRY_ON = 'Your last run was interrupted. Check what is already done, and carry on with the task.';

/** Runs a job's CLI in its sandbox. `onStarted` gets the dialogue as soon as it can be added to. Never rejects. */
export async function runJob(
  setting: Setting,
  run: Run,
  signal: AbortSignal,
  onStarted: (dialogue: Dialogue) => void,
): Promise<Outcome> {
  if (signal.aborted) return unstarted(ABORTED);
  const undo: (() => unknown)[] = [];
  try {
    const { view, network, access } = run;
    const backend = setting.backendOf(run.soul);
    const folder = await makeSocketFolder(setting.scratch);
    undo.push(() => folder.remove());
    const modelSocket = join(folder.path, 'model');
    undo.push(await openGateway(modelSocket, backend.upstream));

    const base = {
      ...setting.inherited,
      ...withoutSecrets(setting.env),
      ...access.env,
      ...(await moveInto(view.home)),
    };
    const needs = await mcpNeeds(access.mcp);
    const { dialogue, resumed } = await backend.work(run, {
      files: folder.path,
      home: view.home,
      modelSocket,
      sandboxed: setting.sandbox.status.kind !== 'none',
      start: (command, env) =>
        setting.sandbox.start(
          command,
          { ...base, ...env },
          {
            view,
            network,
            files: [folder.path],
            programs: [...command.slice(0, 1), ...needs.programs],
            sockets: [modelSocket, ...access.sockets],
            ports: [...new Set([...access.ports, ...needs.ports])],
          },
        ),
    });
    undo.push(() => dialogue.end());
    if (signal.aborted) return unstarted(ABORTED);

    const abort = () => void dialogue.end();
    signal.addEventListener('abort', abort);
    undo.push(() => signal.removeEventListener('abort', abort));
    const text = resumed ? run.continuation || CARRY_ON : [run.briefing, run.continuation].filter(Boolean).join('\n\n');
    const outcome = dialogue.ask({ text });
    onStarted(dialogue);
    return await outcome;
  } catch (error) {
    return unstarted(failureOf(error));
  } finally {
    for (const step of undo.toReversed()) await step();
  }
}
