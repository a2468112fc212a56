import { expect, test } from 'vitest';
import { apply } from '../../../src/core/apply.ts';
import { decide } from '../../../src/core/decide.ts';
import { undoable } from '../../../src/core/job/undo.ts';
import { createWorld } from '../world.ts';

/** A job that published two files, and an undo of it with this result. */
function undone({ removed = [], skipped = [] }, job = {}) {
  const world = createWorld();
  world.spawn({ id: 'a', ...job });
  world.report('a', { outputs: ['one.md', 'two.md'] });
  world.answer('brain', 'All done.');
  world.undoes = { restored: [], removed, skipped };
  world.command('undo', { what: 'a' });
  return world;
}

test('an undone job is shown as undone, and is not offered again', () => {
  const world = undone({ removed: ['one.md', 'two.md'] });
  const ending = { as: 'undone', partly: false };
  expect(world.ending('a')).toEqual(ending);
  expect(world.notices('job')).toMatchObject([{ status: { ending } }]);
  expect(undoable(world.state).size).toBe(0);
});

test('a fresh Brain is not told that an undone job is verified, or that its files are there', () => {
  const world = undone({ removed: ['one.md'], skipped: ['two.md'] });
  world.say('What have we got?');
  expect(world.heardBy('brain', true)).toContain('- a: partly undone by the owner afterwards two.md');
});

test('nothing runs after an undone job', () => {
  const world = undone({ removed: ['one.md', 'two.md'] });
  world.spawn({ id: 'b', after: ['a'] });
  expect(world.state.jobs.size).toBe(0);
  expect(world.heardBy()).toContain('neither live nor ended verified');
});

test('what an undo skipped can be undone later', () => {
  const world = undone({ removed: ['one.md'], skipped: ['two.md'] });
  expect(world.ending('a')).toEqual({ as: 'undone', partly: true });
  world.undoes = { restored: [], removed: ['one.md', 'two.md'], skipped: [] };
  world.command('undo', { what: 'a' });
  expect(world.state.pastJobs.get('a')).toMatchObject({ ending: { partly: false }, files: [] });
});

test('an undo that changed nothing leaves the verdict standing', () => {
  expect(undone({ skipped: ['one.md', 'two.md'] }).ending('a')).toEqual({ as: 'verified' });
});

test('an undo names the repository whose branch it leaves', () => {
  const world = undone({ removed: ['one.md'] }, { repo: 'site' });
  expect(world.notices('undone')).toMatchObject([{ repo: 'site' }]);
  expect(world.ending('a')).toEqual({ as: 'undone', partly: true });
});

test('a job that is followed up after an undo hears of it first', () => {
  const world = undone({ removed: ['one.md', 'two.md'] });
  world.say('Make it shorter', { channel: world.threadOf('a') });
  expect(world.runOf('a').mail.map(({ text }) => text)).toEqual([expect.stringContaining('undone'), 'Make it shorter']);
});

test('what a publication did before it failed can be undone', () => {
  const world = createWorld();
  world.spawn('a');
  const { stage, run } = world.state.jobs.get('a');
  const outcome = { ok: true, text: 'Done.', denied: [], usage: { contextTokens: 0 } };
  const ran = { type: 'ran', job: 'a', run: run.id, outcome, trespasses: [], trespassCount: 0 };
  world.state = decide(world.state, ran, world.now).reduce(apply, world.state);
  world.submit({ type: 'faulted', effect: world.owed('publish')[0], about: 'publish', detail: 'EIO' });
  expect(world.ending('a')).toMatchObject({ as: 'failed', detail: 'EIO' });
  world.command('undo', { what: 'a' });
  expect(world.notices('undone')).toMatchObject([{ result: { restored: [stage] } }]);
});
