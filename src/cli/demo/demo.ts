import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAgents } from '../../agents/agents.ts';
import type { Config } from '../../config.ts';
import { assemble, type Banto } from '../assemble.ts';
import { type Invocation, misused, readArguments } from '../invocation.ts';
import { openDesignApp } from './design-app.ts';
import { furnish, soulFiles, writeAll } from './folder.ts';
import { INCIDENTS } from './incidents/index.ts';
import { scriptedWork } from './jobs.ts';
import { play, type Result } from './play.ts';
import type { Incident, Translate } from './script.ts';
import { type Script, scriptedTalk } from './talkers.ts';
import { terminal } from './terminal.ts';
import { visitor } from './visitor.ts';
import { wordsIn } from './words.ts';

const BEAT_MS = 1200;
const INTERRUPTED = 130;

const SCENES = INCIDENTS.map((_, place) => place + 1);

const USAGE = `Usage: banto demo [--auto] [SCENE…]

Plays every scene, or those given, from 1 to ${SCENES.length}, in the console. --auto plays in the terminal, and approves by itself.
`;

/** A Banto that is real in everything but what its agents decide to say and do. */
const assembleScripted = (config: Config, script: Script, onFatal: (error: Error) => void): Promise<Banto> =>
  assemble({
    config,
    onFatal,
    async hire({ log }) {
      const real = await createAgents({ ...config, env: {}, souls: [], scratch: join(config.store, 'agents'), log });
      const agents = { ...real, open: scriptedTalk(script), run: scriptedWork(real, script) };
      return { agents, notes: [], modelMissing: false };
    },
  });

/** `banto demo`: plays the incidents, to a visitor in the console or, with `--auto`, by itself. */
export async function demo({ args, env }: Invocation): Promise<number> {
  const read = readArguments(args, { auto: { type: 'boolean' } }, USAGE);
  if (typeof read === 'number') return read;
  const asked = read.positionals.map(Number);
  if (!asked.every((scene) => SCENES.includes(scene))) return misused(USAGE);
  // npm keeps the flag of `npm run demo --auto` for itself, and passes it on as a variable.
  const auto = read.values.auto ?? env.npm_config_auto === 'true';
  return runDemo(
    SCENES.filter((scene) => asked.length === 0 || asked.includes(scene)),
    auto,
    env,
  );
}

/** Runs a scripted Banto in a temporary folder until the scenes or a signal end it, and leaves nothing behind. */
async function runDemo(numbers: number[], auto: boolean, env: NodeJS.ProcessEnv): Promise<number> {
  const ending = Promise.withResolvers<number>();
  // A fault during the start is thrown below, after it, so that the folder is still removed.
  ending.promise.catch(() => {});
  const leave = () => ending.resolve(auto ? INTERRUPTED : 0);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, leave);
  process.stdout.on('error', leave);

  const undo: (() => unknown)[] = [];
  try {
    const folder = await mkdtemp(join(tmpdir(), 'banto-demo-'));
    undo.push(() => rm(folder, { recursive: true, force: true, maxRetries: 3 }));
    const app = await openDesignApp();
    undo.push(() => app.close());
    const config = await furnish(folder, env, app.port);
    const t: Translate = (en, ja) => (config.lang === 'ja' ? ja : en);
    await writeAll(folder, soulFiles(t));

    const words = wordsIn(t);
    const begun: Incident[] = [];
    const script = { incidents: () => begun, words, beatMs: auto ? 0 : BEAT_MS };
    const banto = await assembleScripted(config, script, ending.reject);
    undo.push(() => banto.close());
    const audience = auto ? terminal(banto, words) : await visitor(banto, words);
    undo.push(() => audience.close?.());

    const show = async () => {
      const { sandbox } = banto.agents;
      if (!auto) audience.narrate(words.welcome);
      if (sandbox.kind === 'none') audience.narrate(words.noSandbox(sandbox.why));
      const results: Result[] = [];
      for (const [place, write] of INCIDENTS.entries()) {
        if (!numbers.includes(place + 1) || results.includes('hung')) continue;
        const incident = write(t);
        begun.unshift(incident);
        const theatre = { desk: banto.desk, config, sandboxed: sandbox.kind !== 'none', words, audience };
        results.push(await play(theatre, incident, `${place + 1}/${INCIDENTS.length}`));
      }
      const passed = results.filter((result) => result === 'passed').length;
      const failed = results.filter((result) => result === 'failed' || result === 'hung').length;
      const tally = words.tally(passed, failed, numbers.length - passed - failed);
      audience.pin(words.end, tally);
      audience.narrate(auto ? tally : words.farewell(config.workspace), words.end);
      if (auto) ending.resolve(failed > 0 ? 1 : 0);
    };
    show().catch(ending.reject);
    return await ending.promise;
  } finally {
    for (const step of undo.toReversed()) await Promise.resolve(step()).catch(console.error);
  }
}
