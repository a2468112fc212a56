// Times the built program beside its floors, with the real CLI, the loopback Discord and an instant model.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Banto, createBanto } from '../support/banto.ts';
import { bash, reply } from '../support/model/index.ts';
import { launchBareCli, measureFloors, PACE, startEchoBot } from './floors/floors.ts';
import { figure, median, memoryOf, percentile, repeat, row, timed } from './measure.ts';

let asked = 0;

/** From the owner's message to the Brain's answer, for each of a run of messages. */
function chat({ discord, agents }: Banto) {
  return repeat(PACE.messages, async () => {
    const answer = `Three kinds are in stock, and the new ones come on day ${++asked}. Shall I list them?`;
    agents.brain = () => reply(answer);
    await sleep(PACE.gapMs);
    const said = discord.say('What teas do we have?');
    return (await discord.waitFor(answer)).at - said.at;
  });
}

/** Has the Brain propose jobs, approves them, and gives the time from the ✅ to the first model request of the first. */
async function approve(banto: Banto, ids: string[]) {
  const { discord, model } = banto;
  const spawn = ids.map((id) => ({ id, prompt: 'Write the notes', resources: ['api'] }));
  banto.agents.brain = ({ last }) =>
    last.includes(`do ${ids[0]}`) ? reply('Here is the plan.', { spawn }) : reply('Noted.');
  const card = await banto.card('', discord.say(`do ${ids[0]}`));
  await sleep(3 * PACE.gapMs);
  const start = performance.now();
  discord.react(card, '✅');
  return (await model.waitFor(({ job }) => job === ids[0])).at - start;
}

async function measureBanto() {
  const banto = await createBanto({
    yaml: 'resources: { api: {} }\nlimits: { usd_per_job: 1000, usd_per_day: 10000 }',
  });
  const { discord, model } = banto;
  await banto.start();
  await discord.waitFor('Noted.', { after: discord.say('hi') });
  const replies = await chat(banto);
  const calls = model.requests.length;
  await sleep(PACE.idleMs);
  const idle = { memory: memoryOf(banto.pid()!), calls: model.requests.length - calls };

  // Starts take turns with their floors, since a machine's speed drifts.
  const launches = await repeat(PACE.starts, async (round) => {
    const ms = await approve(banto, [`job-${round}`]);
    await model.waitFor(({ last }) => last.includes(`has ended: job-${round}`));
    await sleep(3 * PACE.gapMs);
    return { ms, floor: floor.echo + (await launchBareCli()) };
  });
  banto.jobs['*'] = () => sleep(250, bash('echo working'));
  await approve(banto, ['w', 'x', 'y', 'z']);
  await model.waitFor(({ job, step }) => job === 'z' && step > 1);
  const busyReplies = await chat(banto);
  await discord.command('stop');
  await discord.waitFor('4 jobs stopped');

  const starts = await repeat(PACE.starts, async () => {
    await banto.stop();
    const bare = await startEchoBot();
    await bare.stop();
    const started = banto.start();
    const ms = await timed(() => discord.until(() => discord.gateway.connected()));
    return started.then(() => ({ ms, floor: bare.ms }));
  });
  await banto.close();
  return {
    replies,
    busyReplies,
    bytes: model.requests[0].bytes,
    perTurn: calls / (PACE.messages + 1),
    idle,
    launches,
    starts,
  };
}

const floor = await measureFloors();
const banto = await measureBanto();

function against(measure: string, value: number, base: number, unit: string, times: number) {
  row(
    measure,
    `${figure(value)} ${unit}`,
    `${figure(base)} ${unit}`,
    `${times} × floor`,
    `${value <= times * base ? 'met' : 'missed'}: ${(value / base).toFixed(2)} ×`,
  );
}

row('Measure', 'Banto', 'Floor', 'Target', 'Result');
row(...Array(5).fill('---'));
against('Message to reply posted, p50', median(banto.replies), floor.reply, 'ms', 3.5);
against('The same at p95, with 4 jobs streaming', percentile(banto.busyReplies, 0.95), floor.reply, 'ms', 10);
row(
  'First model request for "hi"',
  `${figure(banto.bytes)} B`,
  `${figure(floor.bytes)} B`,
  '10,000 B',
  banto.bytes <= 10_000 ? 'met' : 'missed',
);
const frugal = banto.perTurn === 1 && banto.idle.calls === 0;
row(
  'Model calls: a plain turn; while idle',
  `${banto.perTurn}; ${banto.idle.calls}`,
  '1; 0',
  '1; 0',
  frugal ? 'met' : 'missed',
);
for (const [measure, rounds] of [
  ["✅ to the job's first model request", banto.launches],
  ['Restart to connected', banto.starts],
] as const)
  against(measure, median(rounds.map(({ ms }) => ms)), median(rounds.map((round) => round.floor)), 'ms', 1.5);
against("Idle memory, without the Brain's CLI", banto.idle.memory, floor.memory, 'MiB', 1.4);
