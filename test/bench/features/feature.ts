import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { type Banto, createBanto, type Setup } from '../../support/banto.ts';
import { reply } from '../../support/model/index.ts';

/** One step's time for whoever waits, and what the probe saw of it in Banto's process. */
export type Reading = { ms: number; cpu?: number; stall?: number; busy?: number };

export type Bench = Banto & {
  /** Times a step. One that is not `probed` does its work in another process. */
  time<T>(step: string, work: () => Promise<T>, options?: { probed: boolean }): Promise<T>;
  restart(): Promise<void>;
  /** The owner writes and the Brain answers. Gives the post in which the answer ends. */
  ask(answer?: string, actions?: object, saying?: Saying): ReturnType<Banto['discord']['waitFor']>;
  /** The Brain proposes jobs. Gives their card. */
  propose(jobs: object[]): ReturnType<Banto['card']>;
};

type Saying = Parameters<Banto['discord']['say']>[1];

export type Feature = {
  usual: number;
  /** What the size counts. */
  of: string;
  setup?: Setup;
  /** Fills the workspace before Banto starts. */
  prepare?(banto: Banto, size: number): void;
  run(bench: Bench, size: number): Promise<unknown>;
};

/** What a step sets off, such as a checkpoint or the edit of a card, counts towards its stall. */
const SETTLE_MS = 100;

const { PROFILES } = process.env;
const NODE_OPTIONS = [
  `--require ${JSON.stringify(fileURLToPath(new URL('probe.cjs', import.meta.url)))}`,
  ...(PROFILES ? ['--cpu-prof', `--cpu-prof-dir=${JSON.stringify(PROFILES)}`] : []),
].join(' ');

async function readProbe(banto: Banto): Promise<Omit<Reading, 'ms'>> {
  const from = banto.output().length;
  await sleep(SETTLE_MS);
  for (process.kill(banto.pid()!, 'SIGUSR2'); ; await sleep(5)) {
    const printed = /probe (\{.*?\})/.exec(banto.output().slice(from));
    if (printed) return JSON.parse(printed[1]);
  }
}

/** Runs a feature at one size in a Banto of its own, whose Brain has answered once. Gives the readings by step. */
export async function runFeature(feature: Feature, size: number): Promise<Map<string, Reading>> {
  const yaml = `resources: { api: {}, app: { exclusive: true } }\n${feature.setup?.yaml ?? ''}`;
  const banto = await createBanto({ ...feature.setup, yaml, discord: { timeoutMs: 180_000 } });
  const { discord, agents } = banto;
  const readings = new Map<string, Reading>();
  let asked = 0;

  const bench: Bench = {
    ...banto,
    async time(step, work, { probed } = { probed: true }) {
      await readProbe(banto);
      const start = performance.now();
      const result = await work();
      readings.set(step, { ms: performance.now() - start, ...(probed && (await readProbe(banto))) });
      return result;
    },
    restart: () => banto.stop().then(() => banto.start({ NODE_OPTIONS })),
    ask(answer = '', actions = {}, saying) {
      const [question, end] = [`Question ${++asked}?`, `That is answer ${asked}.`];
      agents.brain = () => {
        delete agents.brain;
        return reply(`${answer}\n\n${end}`, actions);
      };
      const isEnd = ({ content, files }: ReturnType<typeof discord.say>) =>
        content.includes(end) || files.some(({ name }) => name === 'message.md');
      return discord.waitFor(isEnd, { after: discord.say(question, saying) });
    },
    async propose(jobs) {
      // A resource makes the plan ask first.
      const spawn = jobs.map((job) => ({ prompt: 'Do the work', resources: ['api'], ...job }));
      return banto.card(/Start \d/, await bench.ask('Here is the plan.', { spawn }));
    },
  };

  try {
    feature.prepare?.(banto, size);
    await banto.start({ NODE_OPTIONS });
    await bench.ask();
    await feature.run(bench, size);
    await banto.stop();
    return readings;
  } finally {
    await banto.close();
  }
}
