import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { stripTypeScriptTypes } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { startDiscord } from '../../support/discord/index.ts';
import { startModel } from '../../support/model/index.ts';
import { median, memoryOf, repeat, timed } from '../measure.ts';
import { bareCli } from './cli.ts';

export const PACE = { messages: 60, gapMs: 100, starts: 15, idleMs: 30_000 };

// Run as JavaScript, as Banto is: stripping types would add to its start-up and its memory.
const ECHO_BOT = stripTypeScriptTypes(readFileSync(new URL('echo-bot.ts', import.meta.url), 'utf8'));

/** Starts the echo bot, and gives the time until it was connected. */
export async function startEchoBot() {
  const discord = await startDiscord();
  const child = spawn(process.execPath, ['--input-type=module', '-e', ECHO_BOT], {
    cwd: import.meta.dirname,
    env: discord.env,
  });
  const ms = await timed(() => discord.until(() => discord.gateway.connected()));
  async function stop() {
    child.kill();
    await once(child, 'close');
    await discord.close();
  }
  return { discord, ms, pid: child.pid!, stop };
}

async function echoBot() {
  const { discord, pid, stop } = await startEchoBot();
  const echoes = await repeat(PACE.messages, async (round) => {
    await sleep(PACE.gapMs);
    const said = discord.say(`echo ${round}.`);
    return (await discord.waitFor(`echo ${round}.`)).at - said.at;
  });
  await sleep(PACE.idleMs);
  const memory = memoryOf(pid);
  await stop();
  return { echo: median(echoes), memory };
}

async function cli() {
  const model = await startModel();
  const brain = bareCli(model, 'brain');
  await brain.ask('hi');
  const turns = await repeat(PACE.messages, (round) =>
    sleep(PACE.gapMs).then(() => timed(() => brain.ask(`question ${round}`))),
  );
  await brain.close();
  await model.close();
  return { bytes: model.requests[0].bytes, turn: median(turns) };
}

/** The time from starting the bare CLI, with a job's tools, to its first model request. */
export async function launchBareCli(): Promise<number> {
  const model = await startModel();
  const start = performance.now();
  const job = bareCli(model, 'job');
  await job.ask('Work');
  await job.close();
  await model.close();
  return model.requests[0].at - start;
}

/** What a bare echo bot and the bare CLI take. A floor for time is the sum of their parts. */
export async function measureFloors() {
  const [bot, bare] = [await echoBot(), await cli()];
  return {
    reply: bot.echo + bare.turn,
    bytes: bare.bytes,
    echo: bot.echo,
    memory: bot.memory,
  };
}
