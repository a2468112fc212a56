import { loadConfig, watchConfig } from '../config.ts';
import { SetupError } from '../core/setup-error.ts';
import type { Desk } from '../host/ports/desk.ts';
import { assemble } from './assemble.ts';
import { greeting } from './greeting.ts';
import { hire } from './hire.ts';
import { type Invocation, readFlags } from './invocation.ts';

const USAGE = `Usage: banto start
Runs Banto in the current folder, with the settings in .env and banto.yaml. See docs/settings.md.
`;

const PATIENCE_MS = 3000;

/** Waits a little for Discord, so that a start with a wrong token shows its fault and no link. */
function connected(desk: Desk): Promise<true> {
  const { promise, resolve } = Promise.withResolvers<true>();
  const look = () => desk.state().link === 'live' && resolve(true);
  setTimeout(resolve, PATIENCE_MS, true).unref();
  look();
  return promise.finally(desk.watch(look));
}

/** `banto start`: runs Banto with the real agent CLIs, until a signal or a fault ends it. */
export async function start({ folder, env, args }: Invocation): Promise<number> {
  const flags = readFlags(args, {}, USAGE);
  if (typeof flags === 'number') return flags;
  const config = loadConfig(folder, env);
  const ending = Promise.withResolvers<Error | undefined>();
  const banto = await assemble({ config, hire, onFatal: ending.resolve });
  const { log, redact, desk, notes, modelMissing } = banto;
  const { sandbox } = banto.agents;

  const stopWatching = watchConfig(config, env, banto.reload, banto.complain);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => ending.resolve(undefined));
  // Node's own report would skip the secret filter. The journal is not closed, so the next start knows of the crash.
  process.once('uncaughtException', (error) => {
    log.error({ err: error }, 'Banto has crashed');
    process.exit(1);
  });
  await banto.serve(desk, { notes, modelMissing });
  if (sandbox.kind === 'none')
    log.warn({ why: sandbox.why }, 'There is no sandbox, so jobs get file tools and no shell');
  log.info({ folder: config.folder, sandbox: sandbox.kind, port: banto.port }, 'Banto has started');
  // Standard output is the log, which is for programs and holds no secret.
  if (await Promise.race([ending.promise.then(() => false), connected(desk)]))
    process.stderr.write(greeting(config, banto));

  const fault = await ending.promise;
  stopWatching();
  await banto.close().catch((error: unknown) => log.error({ err: error }, 'Banto did not close cleanly'));
  if (fault === undefined) return 0;
  if (fault instanceof SetupError) throw new SetupError(redact(fault.message));
  log.error({ err: fault }, 'Banto has stopped');
  throw new SetupError(
    redact(
      `Banto stopped because it could not record its work (${fault.message}). If the disk is full, free some space. Then start it again: it carries on where it was.`,
    ),
  );
}
