import { expect, test } from 'vitest';
import { findMismatches, MODEL } from '../../../../src/core/mismatch/claims/detect.ts';
import { exampleOf, rowsOf, SOURCES } from '../../../train/examples.ts';
import { fit } from '../../../train/fit.ts';

// The weights were learnt from these rows, so this guards the grammar and the backing; it measures nothing.
test.each(SOURCES)('names the missing kinds of 19 in 20 rows of %s', (name) => {
  const rows = rowsOf(name);
  const wrong = rows.filter(({ response, actions, known_jobs: jobs, missing }) => {
    const found = findMismatches(response, actions, { jobs }).map(({ kind }) => kind);
    return new Set(found).symmetricDifference(new Set(missing)).size > 0;
  });
  expect(rows.length).toBeGreaterThan(50);
  expect(wrong.length > rows.length / 20 ? wrong.map(({ response }) => response) : []).toEqual([]);
});

test('the shipped weights are what `node test/train/claims.ts` learns', { timeout: 120_000 }, () => {
  const examples = SOURCES.flatMap(rowsOf).map(exampleOf);
  for (const language of ['en', 'ja']) {
    const learnt = [...fit(examples, language)];
    const same = learnt.filter(([feature, letters]) => MODEL[language].get(feature) === letters);
    // Another processor may round a few weights the other way.
    expect(same.length / learnt.length).toBeGreaterThan(0.95);
  }
});
