// Times the inventory of 200 jobs over a workspace of 100,000 files: node test/bench/inventory.ts
import { linkSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { render } from '../../src/cards/render.ts';
import { Decision } from '../../src/core/decision.ts';
import { propose } from '../../src/core/plan/propose.ts';
import { createPlaces } from '../../src/workspace/places.ts';
import { createSurveyor } from '../../src/workspace/survey/survey.ts';
import { createWorld } from '../core/world.ts';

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
  const { state, settings } = createWorld();
  const drafts = jobs.map((job, place) => ({
    ...job,
    id: `job-${place}`,
    soul: 'worker',
    resources: [],
    network: false,
    after: [],
  }));
  const from = { origin: { agent: 'brain', room: 'main' }, cause: { by: 'owner', chain: 'bench' } } as const;

  const runs: Record<string, number>[] = [];
  for (let run = 0; run < 8; run++) {
    const [start, cpu] = [performance.now(), process.threadCpuUsage()];
    const surveys = await surveyor.survey(jobs);
    const surveyed = performance.now();
    const d = new Decision(state, 0);
    propose(d, from, { ok: true, drafts }, surveys);
    const decided = performance.now();
    const [card] = d.facts.flatMap((fact) => (fact.type === 'post.made' ? [fact.post.notice] : []));
    const { attachments } = render(card, { lang: 'en', settings });
    const end = performance.now();
    const { user, system } = process.threadCpuUsage(cpu);
    runs.push({
      survey: surveyed - start,
      'rows and overlaps': decided - surveyed,
      card: end - decided,
      whole: end - start,
      'main thread CPU': (user + system) / 1000,
      'table KB': attachments[0].text.length / 1000,
    });
  }
  const summed = (some: typeof runs) =>
    Object.fromEntries(
      Object.keys(runs[0]).map((part) => [
        part,
        Math.round(some.map((run) => run[part]).sort((a, b) => a - b)[some.length >> 1]),
      ]),
    );
  console.table({ 'first (ms)': summed(runs.slice(0, 1)), 'warm median (ms)': summed(runs.slice(1)) });
} finally {
  rmSync(root, { recursive: true });
}
