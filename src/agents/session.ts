import type { Outcome } from '../core/model/outcome.ts';
import type { Agents, Session } from '../host/ports/agents.ts';
import { moveInto } from './environment.ts';
import { ABORTED, failureOf, unstarted } from './failure.ts';
import { launch } from './process/launch.ts';
import { makeFolder } from './scratch.ts';
import type { Setting } from './setting.ts';

/** Starts the resident CLI of an agent with no tools, in a home that is thrown away with it. */
export function openSession(setting: Setting, context: Parameters<Agents['open']>[0], onClosed: () => void): Session {
  const folder = makeFolder(setting.scratch);
  const starting = folder.then(async ({ path }) => {
    const base = { ...setting.inherited, ...setting.env, ...(await moveInto(path)) };
    return setting.backendOf(context.soul).chat(context, {
      files: path,
      home: path,
      start: async (command, env) => launch({ command, cwd: path, env: { ...base, ...env } }),
    });
  });
  // A session that could not start stays alive until it has been asked, and so has said why.
  let running = () => true;
  const started = starting.then(
    (dialogue) => {
      running = () => dialogue.alive();
      return dialogue;
    },
    () => undefined,
  );

  let closing: Promise<void> | undefined;
  const close = () =>
    (closing ??= (async () => {
      await (await started)?.end();
      await (await folder.catch(() => undefined))?.remove();
      onClosed();
    })());

  return {
    async ask(prompt, signal) {
      const abort = () => void close();
      signal.addEventListener('abort', abort);
      const outcome: Outcome = await starting.then(
        (dialogue) => (signal.aborted || closing ? unstarted(ABORTED) : dialogue.ask(prompt)),
        (error: unknown) => unstarted(failureOf(error)),
      );
      signal.removeEventListener('abort', abort);
      if (!outcome.ok) await close();
      return outcome;
    },
    alive: () => !closing && running(),
    close,
  };
}
