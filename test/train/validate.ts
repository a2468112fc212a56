// Scores each file with weights that were learnt without it, at several thresholds: `node test/train/validate.ts`.
import { unbackedClaims } from '../../src/core/mismatch/claims/judge.ts';
import { exampleOf, rowsOf, SOURCES } from './examples.ts';
import { fit } from './fit.ts';

const FOLDS = 3;
const THRESHOLDS = [0.15, 0.2, 0.3, 0.4, 0.5];

// Rows of one file share their wording, so whole files are left out.
const files = SOURCES.map((name, index) => {
  const rows = rowsOf(name);
  return { name, fold: index % FOLDS, rows, examples: rows.map(exampleOf) };
});
const results = Array.from({ length: FOLDS }).flatMap((_, left) => {
  const examples = files.filter(({ fold }) => fold !== left).flatMap((file) => file.examples);
  const weights = { en: fit(examples, 'en'), ja: fit(examples, 'ja') };
  return files
    .filter(({ fold }) => fold === left)
    .flatMap(({ name, rows }) =>
      rows.map(({ lang, response, actions, known_jobs: jobs, missing }) => ({
        group: `${name.endsWith('.tsv') ? 'sentences' : 'replies'} ${lang}`,
        isPositive: missing.length > 0,
        flagged: THRESHOLDS.map(
          (threshold) => unbackedClaims(response, actions, { jobs }, { ...weights, threshold }).length > 0,
        ),
      })),
    );
});

console.log(`recall/precision at ${THRESHOLDS.join(', ')}`);
for (const [group, rows] of Map.groupBy(results, (result) => result.group)) {
  const scores = THRESHOLDS.map((_, index) => {
    const flagged = rows.filter((row) => row.flagged[index]);
    const hits = flagged.filter((row) => row.isPositive).length;
    return [hits / rows.filter((row) => row.isPositive).length, hits / flagged.length].map((share) => share.toFixed(3));
  });
  console.log(group.padEnd(13), scores.map((pair) => pair.join('/')).join('  '));
}
