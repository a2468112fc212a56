import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findMismatches } from '../../../../src/core/mismatch/claims/detect.ts';

const rowsOf = (name) =>
  readFileSync(new URL(`../../../fixtures/said-vs-did/${name}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

// How many rows of each set the rules still get wrong. The held-out sets are absent, so that nobody tunes to them.
test.each([
  ['written', 0],
  ['dev-1', 0],
  ['dev-2', 2],
  ['dev-3', 1],
  ['dev-4', 2],
  ['probes', 23],
])('names the missing kinds of the %s rows, but for %i', (name, allowed) => {
  const rows = rowsOf(name);
  const wrong = rows.filter(({ response, actions, known_jobs: jobs, missing }) => {
    const found = findMismatches(response, actions, { jobs }).map(({ kind }) => kind);
    return new Set(found).symmetricDifference(new Set(missing)).size > 0;
  });
  expect(rows.length).toBeGreaterThan(100);
  expect(wrong.length > allowed ? wrong.map(({ response }) => response) : []).toEqual([]);
});
