// Learns the claim detector's weights from the fixtures: `node test/train/claims.ts`.
import { writeFileSync } from 'node:fs';
import { exampleOf, rowsOf, SOURCES } from './examples.ts';
import { fit } from './fit.ts';

const examples = SOURCES.flatMap(rowsOf).map(exampleOf);
const linesOf = (language) => [...fit(examples, language)].map(([feature, letters]) => letters + feature);
const file = new URL('../../src/core/mismatch/claims/weights.json', import.meta.url);
writeFileSync(file, `${JSON.stringify({ en: linesOf('en'), ja: linesOf('ja') }, null, 1)}\n`);
