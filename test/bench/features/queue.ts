import assert from 'node:assert/strict';
import { hang } from '../../support/model/index.ts';
import { loadConsole } from './console.ts';
import type { Bench, Feature } from './feature.ts';

/** Jobs that never finish, from their card to a stop. `running` is how many of them can run at once. */
async function runQueue(bench: Bench, size: number, running: number, scopeOf: (job: number) => object) {
  const { discord, model } = bench;
  bench.jobs['*'] = hang;
  const jobs = Array.from({ length: size }, (_, job) => ({
    id: `job-${job}`,
    prompt: `Tidy the notes on tea number ${job}, and save a summary to summaries/${job}.md.`,
    ...scopeOf(job),
  }));
  const card = await bench.time('Message to card', () => bench.propose(jobs));
  await bench.time(`✅ to ${running} running`, () => {
    discord.react(card, '✅');
    return Promise.all(jobs.slice(0, running).map(({ id }) => model.waitFor(({ job }) => job === id)));
  });
  const status = await bench.time('`/status`', () => discord.command('status'));
  assert.match(status.content, /job-0/);
  await bench.time('Message to reply', () => bench.ask());
  await bench.time("The console's first load", () => loadConsole(bench));
  await bench.time('`/stop`', async () => {
    await discord.command('stop');
    await discord.waitFor(`${size} jobs stopped`);
  });
}

export const queue: Feature = {
  usual: 20,
  of: 'queued jobs, two to a file',
  prepare(banto, jobs) {
    for (let job = 0; job < jobs; job++) banto.write(`notes/${job}.md`, 'Tea\n');
  },
  run: (bench, size) =>
    runQueue(bench, size, 4, (job) => ({ edits: [`notes/${job % (size / 2)}.md`], scans: ['notes/'] })),
};

export const line: Feature = {
  usual: 20,
  of: 'jobs in line for one resource',
  run: (bench, size) => runQueue(bench, size, 1, () => ({ resources: ['app'] })),
};
