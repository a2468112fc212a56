// Times the survey of 200 jobs over a workspace of 100,000 files: node test/bench/inventory.ts
import { linkSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createPlaces } from '../../src/workspace/places.ts';
import { createSurveyor } from '../../src/workspace/survey/survey.ts';

const JOBS = 200;
const root = mkdtempSync(join(tmpdir(), 'banto-bench-'));
try {
  for (let folder = 0; folder < JOBS; folder++) {
    const at = (file: number) => join(root, `data/${folder}/${file}.md`);
    mkdirSync(join(root, `data/${folder}`), { recursive: true });
    writeFileSync(at(0), 'text');
    for (let file = 1; file < 100_000 / JOBS; file++) linkSync(at(0), at(file));
  }
  mkdirSync(join(root, 'tools'));
  writeFileSync(join(root, 'tools/ledger.py'), 'gc.open_by_key("ledger").worksheet("Sales")\n');
  for (let tool = 0; tool < 20; tool++) {
    const padding = 'total = sum(row["amount"] for row in rows if row["paid"])\n'.repeat(50);
    writeFileSync(join(root, `tools/${tool}.sh`), `python3 tools/${tool}.py "$1" > logs/${tool}.log\n`);
    writeFileSync(join(root, `tools/${tool}.py`), `import os, ledger\n${padding}open("out/${tool}.csv", "w")\n`);
  }
  const soul = { file: 'souls/worker.md', text: 'Work with care, and say what you did.\n'.repeat(50), line: 5 };
  const jobs = Array.from({ length: JOBS }, (_, job) => ({
    prompt: `Read data/${job}/1.md, run tools/${job % 20}.sh and save a summary to summaries/${job}.md.`,
    soul,
    writes: [`jobs/${job}/`],
    edits: [`data/${job}/2.md`],
    scans: ['.', `data/${job}/`],
  }));
  const places = createPlaces({ root, home: tmpdir(), shared: [join(root, 'desktop')] });
  const surveyor = createSurveyor({ mentions: { design: ['Illustrator'] } }, places);
  const times: number[] = [];
  let findings = 0;
  for (let run = 0; run < 8; run++) {
    const start = performance.now();
    const surveys = await surveyor.survey(jobs);
    times.push(Math.round(performance.now() - start));
    findings = surveys.flatMap((survey) => (survey.ok ? survey.found : [])).length;
  }
  const [first, ...later] = times;
  console.log(
    `${JOBS} jobs, ${findings} findings: first ${first} ms, then a median of ${later.sort((a, b) => a - b)[3]} ms`,
  );
} finally {
  rmSync(root, { recursive: true });
}
