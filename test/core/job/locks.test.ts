import { expect, test } from 'vitest';
import { Claimants, clashes } from '../../../src/core/job/locks.ts';
import { createWorld, SETTINGS, target } from '../world.ts';

const scopes = [
  {},
  ...['app', 'printer', 'api'].map((name) => ({ resources: [name] })),
  ...[{ id: 's' }, { id: 's', tab: 'a' }, { id: 's', tab: 'b' }, { id: 's/a' }].map((sheet) => ({ sheets: [sheet] })),
  ...['book/1.md', 'book/', 'book/part/2.md', 'books/', 'app/'].map((path) => ({ edits: [target(path)] })),
  { resources: ['printer', 'app'], edits: [target('books/1.md'), target('book/')] },
].map((scope) => ({ resources: [], sheets: [], edits: [], ...scope }));

test('the rivals of a scope are just those that it clashes with, each once and in order', () => {
  const claimants = new Claimants(SETTINGS);
  for (const scope of scopes) claimants.add(scope, scope);
  for (const scope of scopes)
    expect(claimants.rivalsOf(scope)).toEqual(scopes.filter((other) => clashes(SETTINGS, scope, other).length > 0));
});

test('of many jobs that wait for locks, only the first few have threads before they start', () => {
  const world = createWorld({ limits: { jobs: 1 } });
  world.spawn(...Array.from({ length: 40 }, (_, job) => ({ id: `j${job}`, edits: [`${job >> 1}.md`] })));
  const shown = () => world.notices('job').map(({ job }) => job);
  expect(shown()).toEqual(['j0', 'j1', 'j3', 'j5', 'j7', 'j9', 'j11', 'j13', 'j15']);
  world.report('j0');
  expect(shown().at(-1)).toBe('j17');
});
