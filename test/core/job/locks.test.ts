import { expect, test } from 'vitest';
import { Claimants } from '../../../src/core/job/locks.ts';
import { statuses } from '../../../src/core/job/status.ts';
import { createWorld, SETTINGS, target } from '../world.ts';

const scopeOf = ({ resources = [], sheets = [], edits = [] }) => ({ resources, sheets, edits: edits.map(target) });

test.each([
  [{ resources: ['app', 'api'] }, { resources: ['api', 'app', 'printer'] }, ['app']],
  [{ sheets: [{ id: 's' }] }, { sheets: [{ id: 's', tab: 'a' }] }, ['s / a']],
  [{ sheets: [{ id: 's', tab: 'a' }] }, { sheets: [{ id: 's', tab: 'b' }, { id: 's/a' }] }, []],
  [{ edits: ['book/'] }, { edits: ['book/1.md', 'book/part/2.md', 'books/'] }, ['book/1.md', 'book/part/2.md']],
  [{ edits: ['app/'] }, { resources: ['app'], sheets: [{ id: 'app' }] }, []],
])('%j and %j clash at %j, whichever comes first', (a, b, places) => {
  for (const [first, second] of [
    [a, b],
    [b, a],
  ]) {
    const claimants = new Claimants(SETTINGS);
    expect(claimants.add(scopeOf(first), 'first')).toEqual([]);
    expect(claimants.add(scopeOf(second), 'second').map(({ lock }) => lock.what)).toEqual(places);
  }
});

test('of many jobs that wait for locks, only the first few have threads before they start', () => {
  const world = createWorld({ limits: { jobs: 1 } });
  world.spawn(...Array.from({ length: 40 }, (_, job) => ({ id: `j${job}`, edits: [`${job >> 1}.md`] })));
  const shown = () => world.notices('job').map(({ job }) => job);
  expect(shown()).toEqual(['j0', 'j1', 'j3', 'j5', 'j7', 'j9', 'j11', 'j13', 'j15']);
  world.report('j0');
  expect(shown().at(-1)).toBe('j17');
});

test('a place in line counts the jobs that must go first, one by one', () => {
  const world = createWorld();
  const wants = { a: ['app'], p: ['printer'], a2: ['app'], p2: ['printer'], both: ['app', 'printer'], a3: ['app'] };
  world.spawn(...Object.entries(wants).map(([id, resources]) => ({ id, resources })));
  const places = () => [...statuses(world.state, world.now)].map(([id, { wait }]) => [id, wait?.place ?? 0]);
  expect(Object.fromEntries(places())).toEqual({ a: 0, p: 0, a2: 1, p2: 1, both: 2, a3: 3 });
  for (const job of ['a', 'a2']) world.report(job);
  expect(Object.fromEntries(places())).toEqual({ p: 0, p2: 1, both: 2, a3: 3 });
});

test('a whole queue is stopped in a few facts, and its Brain hears of every job', () => {
  const world = createWorld();
  const ids = Array.from({ length: 200 }, (_, job) => `j${job}`);
  world.spawn(...ids.map((id, job) => ({ id, after: job > 100 ? [ids[job - 1]] : [] })));
  const before = world.facts.length;
  world.command('stop');
  expect(world.notices('stopped')).toMatchObject([{ jobs: ids }]);
  expect(world.facts.length - before).toBeLessThan(100);
  world.say('What happened?');
  expect(world.heardBy().match(/: stopped by the owner/g)).toHaveLength(200);
});
