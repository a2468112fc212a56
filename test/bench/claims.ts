// Times the claim detector: `node test/bench/claims.ts`.
import { readdirSync, readFileSync } from 'node:fs';

// Processor time of this thread, so that a busy machine does not count. It may move in ticks of 4 ms.
const now = () => Object.values(process.threadCpuUsage()).reduce((sum, micros) => sum + micros) / 1000;
const time = (work: () => unknown) => {
  const start = now();
  work();
  return now() - start;
};
const ms = (value = NaN) => `${value.toFixed(2)} ms`;

const beforeImport = now();
const { findMismatches } = await import('../../src/core/mismatch/claims/detect.ts');
console.log(`import: ${ms(now() - beforeImport)}`);

const folder = new URL('../fixtures/said-vs-did/', import.meta.url);
const rows = readdirSync(folder)
  .filter((name) => name.endsWith('.jsonl') && !name.startsWith('holdout'))
  .flatMap((name) => readFileSync(new URL(name, folder), 'utf8').trim().split('\n'))
  .map((line) => JSON.parse(line));

// The first pass pays for compiling each pattern when it is first needed.
for (const pass of ['cold', 'warm']) {
  const times = rows
    .map((row) => time(() => findMismatches(row.response, row.actions, { jobs: row.known_jobs })))
    .sort((a, b) => a - b);
  const mean = times.reduce((sum, value) => sum + value) / times.length;
  console.log(`${rows.length} replies, ${pass}: mean ${ms(mean)}, slowest ${ms(times.at(-1))}`);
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
