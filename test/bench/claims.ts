// Times the claim detector: `node test/bench/claims.ts`.
import { readdirSync, readFileSync } from 'node:fs';

const time = (work: () => unknown) => {
  const start = performance.now();
  work();
  return performance.now() - start;
};
const ms = (value = NaN) => `${value.toFixed(2)} ms`;

const beforeImport = performance.now();
const { findMismatches } = await import('../../src/core/mismatch/claims/detect.ts');
console.log(`import: ${ms(performance.now() - beforeImport)}`);

const folder = new URL('../fixtures/said-vs-did/', import.meta.url);
const rows = readdirSync(folder)
  .filter((name) => name.endsWith('.jsonl'))
  .flatMap((name) => readFileSync(new URL(name, folder), 'utf8').trim().split('\n'))
  .map((line) => JSON.parse(line));

// The first pass pays for compiling each pattern when it is first needed.
for (const pass of ['cold', 'warm']) {
  const times = rows
    .map((row) => time(() => findMismatches(row.response, row.actions, { jobs: row.known_jobs })))
    .sort((a, b) => a - b);
  const mean = times.reduce((sum, value) => sum + value) / times.length;
  const at = (share: number) => ms(times[Math.floor((times.length - 1) * share)]);
  console.log(`${rows.length} replies, ${pass}: mean ${ms(mean)}, median ${at(0.5)}, p99 ${at(0.99)}, max ${at(1)}`);
}

const jobs = Array.from({ length: 50 }, (_, n) => ({
  id: `job-${n}`,
  state: 'running' as const,
  task: `part ${n} of the audit`,
}));
const HOSTILE = [
  'a',
  ' ',
  '"',
  '「',
  '1',
  'a.',
  'a/',
  'a-',
  '- a\n',
  'I have just ',
  'saving a, ',
  'Spawned job-1. ',
  'I put a new ',
  'し',
  'ワーカーに',
  '保存して、',
  '起動しました。',
  '🚀',
];
for (const unit of HOSTILE) {
  const timings = [25_000, 100_000].map((bytes) => {
    const prose = `x${unit.repeat(bytes / Buffer.byteLength(unit))}`;
    return ms(time(() => findMismatches(prose, {}, { jobs })));
  });
  console.log(`${JSON.stringify(unit)} to 25 KB, 100 KB: ${timings.join(', ')}`);
}
