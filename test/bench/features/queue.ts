import assert from 'node:assert/strict';
import { hang } from '../../support/model/index.ts';
import { loadConsole } from './console.ts';
import type { Feature } from './feature.ts';

const SLOTS = 4;

export const queue: Feature = {
  usual: 20,
  of: 'queued jobs',
  prepare(banto, jobs) {
    for (let job = 0; job < jobs; job++) banto.write(`notes/${job}.md`, 'Tea\n');
  },
  async run(bench, size) {
    const { discord, model } = bench;
    bench.jobs['*'] = hang;
    // Every file is edited by two jobs, so half of the line waits for a lock and half for a slot.
    const jobs = Array.from({ length: size }, (_, job) => ({
      id: `job-${job}`,
      prompt: `Tidy the notes on tea number ${job}, and save a summary to summaries/${job}.md.`,
      edits: [`notes/${job % (size / 2)}.md`],
      scans: ['notes/'],
    }));
    const card = await bench.time('Message to card', () => bench.propose(jobs));
    await bench.time(`✅ to ${SLOTS} jobs running`, () => {
      discord.react(card, '✅');
      return Promise.all(jobs.slice(0, SLOTS).map(({ id }) => model.waitFor(({ job }) => job === id)));
    });
    const status = await bench.time('`/status`', () => discord.command('status'));
    assert.match(status.content, /job-0/);
    await bench.time('Message to reply', () => bench.ask());
    await bench.time("The console's first load", () => loadConsole(bench));
    await bench.time('`/stop`', async () => {
      await discord.command('stop');
      await discord.waitFor(`${size} jobs stopped`);
    });
  },
};
