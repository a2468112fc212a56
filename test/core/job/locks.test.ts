import { expect, test } from 'vitest';
import { Claimants } from '../../../src/core/job/locks.ts';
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
