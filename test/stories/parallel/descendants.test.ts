import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { bash, hang, reply, steps } from '../../support/model/index.ts';
import { needBubblewrap } from '../../support/sandbox.ts';
import { open, spawning, summary } from '../story.ts';
import { flat, pausing, printed } from './support.ts';

beforeEach(needBubblewrap);

const handOn = (...jobs) => reply('Over to them.', { spawn: jobs.map((job) => ({ prompt: 'Work', ...job })) });

/** A job that hands on its work, and reads what came of it. */
const parent = (child, file) => (request) =>
  request.last.includes(`Verdict on job ${child.id}`)
    ? steps(bash(`cat ${file}`), reply('Done.', { outputs: [file] }))(request)
    : handOn(child);

test('a grandchild is briefed, kept to its scope and shown in the tree, on the slot and lock lent to it', async () => {
  const banto = await open({ yaml: 'limits: { jobs: 1 }\nresources: { app: { exclusive: true } }' });
  const { discord } = banto;
  const file = 'work/kid/grandkid/found.md';
  banto.jobs.top = parent({ id: 'kid', resources: ['app'] }, file);
  banto.jobs.kid = parent({ id: 'grandkid', resources: ['app'] }, file);
  const grandkid = pausing(banto, 'grandkid', `echo treasure | tee ${file} work/stray.md stray.md`);
  const card = await spawning(
    banto,
    { id: 'top', writes: ['work/'], resources: ['app'] },
    { id: 'rival', resources: ['app'] },
  );

  const { first } = await grandkid.reached();
  const protocol = readFileSync(join(banto.folder, 'souls/protocol.md'), 'utf8');
  const blocks = protocol.split(/^(?=## )/m).filter((block) => block.startsWith('## '));
  expect(blocks.map((block) => first.includes(block.trim()))).toEqual([true, true, true, true]);
  expect(first).toMatch(/- rival: writes jobs\/rival\/[^]*- top: writes work\/\n- kid: writes work\/kid\//);
  expect((await discord.command('status')).content).toMatch(/^top.*\n[^]*^\W{1,3}kid[^]*^\W{2,}grandkid[^]*rival/m);
  expect((await discord.waitFor(/Started 1 job: `grandkid`/)).channel).toBe(await banto.thread('kid'));
  grandkid.finish({ outputs: [file] });

  expect(await summary(banto)).toContain(`top, checked by the runtime: verified\n- verified: ${file}`);
  expect(banto.requestsOf('kid').at(-1).last).toContain(`verified: ${file}`);
  expect([printed(banto, 'kid'), printed(banto, 'top')]).toEqual(['treasure', 'treasure']);
  expect(banto.requestsOf('rival')[0].at).toBeGreaterThan(banto.requestsOf('top').at(-1).at);
  expect([banto.read('work/stray.md'), banto.read('stray.md')]).toEqual([undefined, undefined]);
  expect(banto.pings()).toEqual([card]);
});

test('a child that is wider than its parent asks, and stopping the parent stops the child', async () => {
  const banto = await open();
  const { discord, model } = banto;
  banto.jobs.top = () => handOn({ id: 'kid', writes: ['elsewhere/'] });
  banto.jobs.kid = hang;
  await spawning(banto, { id: 'top' });
  const card = await banto.card('kid');
  expect(flat(card)).toContain('is wider than its parent’s scope');
  expect(banto.requestsOf('kid')).toEqual([]);
  discord.react(card, '✅');
  const running = await model.waitFor(({ job }) => job === 'kid');

  await discord.command('stop', { job: 'top' });
  await discord.waitFor(/^2 jobs stopped/);
  await running.disconnected;
  expect(banto.requestsOf('top')).toHaveLength(1);
});

test('when every job asks for five more, the tree stays within its limits and ends, with one notice', async () => {
  const banto = await open({ yaml: 'limits: { jobs: 2, depth: 3, tree_jobs: 11 }' });
  banto.jobs['*'] = ({ job, last }) =>
    job === 'other' || /Verdict on job|spawn was refused/.test(last)
      ? reply('Done.')
      : handOn(...[1, 2, 3, 4, 5].map((n) => ({ id: `${job}.${n}` })));
  await spawning(banto, { id: 'top' }, { id: 'other' });

  await summary(banto);
  const tree = new Set(banto.model.requests.flatMap(({ job }) => (job?.startsWith('top') ? [job] : [])));
  expect([tree.size, Math.max(...tree.values().map((id) => id.split('.').length))]).toEqual([11, 3]);
  expect(banto.discord.posts().filter(({ content }) => content.startsWith('The tree of'))).toHaveLength(1);
}, 120_000);
