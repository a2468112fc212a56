import type { Outcome } from '../core/model/outcome.ts';
import type { Agents, Session } from '../host/ports/agents.ts';
import type { Dialogue } from './backends/backend.ts';
import { ABORTED, failureOf, unstarted } from './failure.ts';
import { makeFolder } from './scratch.ts';
import { openSite, type Machine } from './site.ts';

const NO_ACCESS = { env: {}, mcp: {}, sockets: [], ports: [] };

/** Starts the CLI of an agent with no tools. Its home is thrown away with it, and is all that it can see. */
export function openSession(machine: Machine, context: Parameters<Agents['open']>[0], onClosed: () => void): Session {
  const folder = makeFolder(machine.scratch);
  const site = folder.then(({ path }) =>
    openSite(machine, {
      view: { cwd: path, folders: [], home: path },
      network: false,
      access: NO_ACCESS,
      trusted: machine.backendOf(context.soul).trustedChat,
    }),
  );
  const starting = site.then((place) => machine.backendOf(context.soul).chat(context, place));
  // A session that could not start stays alive until it has been asked, and so has said why.
  let ready: Dialogue | undefined;
  const started = starting.then(
    (dialogue) => (ready = dialogue),
    () => undefined,
  );

  let closing: Promise<void> | undefined;
  const close = () =>
    (closing ??= (async () => {
      const place = await site.catch(() => undefined);
      if (!ready) await place?.halt();
      await (await started)?.end();
      await place?.close();
      await (await folder.catch(() => undefined))?.remove();
      onClosed();
    })());

  return {
    async ask(prompt, signal) {
      const abort = () => void close();
      signal.addEventListener('abort', abort);
      const outcome: Outcome = await starting.then(
        (dialogue) => (signal.aborted || closing ? unstarted(ABORTED) : dialogue.ask(prompt)),
        (error: unknown) => unstarted(closing ? ABORTED : failureOf(error)),
      );
      signal.removeEventListener('abort', abort);
      if (!outcome.ok) await close();
      return outcome;
    },
    alive: () => !closing && (ready?.alive() ?? true),
    close,
  };
}
