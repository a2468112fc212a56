import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DAY } from '../../src/core/time.ts';
import { createRig, put } from '../soak/rig.ts';
import { reply } from '../support/model/index.ts';

test('old stages, versions and raw replies are pruned after a start; what a live job or an unsent post needs stays', async () => {
  const spawn = ['done', 'asking'].map((id) => ({ id, prompt: 'Work' }));
  const rig = createRig({
    files: { 'workspace/a.md': 'a', '.banto/raw/.DS_Store': '' },
    talk: ({ last }) =>
      reply('Here.', /^go$/m.test(last) ? { spawn } : /^send$/m.test(last) ? { send_files: ['a.md'] } : {}),
    work(id, { view }) {
      put(join(view.cwd, `jobs/${id}/out.txt`), id);
      return reply('', id === 'done' ? { outputs: ['jobs/done/out.txt'] } : { ask: 'Which?' });
    },
  });
  onTestFinished(rig.remove);
  const shelf = (name) => readdirSync(join(rig.folder, '.banto', name), { recursive: name === 'raw' });
  const held = Promise.withResolvers<void>();
  let failing = false;
  const start = () =>
    rig.start((what, call) => (failing && what === 'deliver' ? (held.resolve(), new Promise(() => {})) : call()));

  let life = await start();
  for (const step of [
    () => rig.chat.say('go'),
    () => rig.chat.tap('2 jobs'),
    () => (failing = true),
    () => rig.chat.say('send'),
  ]) {
    await life.idle();
    await step();
  }
  await held.promise;
  await life.close();
  const { home } = life.journal.state.jobs.get('asking');
  expect(shelf('homes')).toHaveLength(2);
  expect(shelf('enclosures').length).toBeGreaterThan(1);
  const versions = shelf('versions').length;

  rig.clock.now += 400 * DAY;
  life = await start();
  await expect.poll(() => shelf('raw')).toEqual(['.DS_Store']);
  await life.close();
  expect(shelf('homes')).toEqual([home]);
  expect(shelf('versions').length).toBeLessThan(versions);

  failing = false;
  life = await start();
  await life.idle();
  await life.close();
  expect([...rig.chat.posts.values()].at(-1).message.files.map(({ name }) => name)).toEqual(['a.md']);
});
