// Times each feature of the built program at a usual size and at ten times that: node test/bench/features.ts [name…]
// With PROFILES set to a folder, each process also leaves a CPU profile there.
import { type Feature, type Reading, runFeature } from './features/feature.ts';
import { edits, repository, shared, transfer, workspace } from './features/files.ts';
import { line, queue } from './features/queue.ts';
import { check, send } from './features/scripts.ts';
import { history, reply, threads } from './features/talk.ts';
import { figure, row } from './measure.ts';

const FEATURES: Record<string, Feature> = {
  workspace,
  shared,
  edits,
  repository,
  queue,
  line,
  history,
  threads,
  reply,
  transfer,
  send,
  check,
};

const asked = process.argv.slice(2);
if (asked.some((name) => !Object.hasOwn(FEATURES, name))) {
  console.error(`Name any of: ${Object.keys(FEATURES).join(', ')}.`);
  process.exit(2);
}

row('Usual / tenfold', 'Step', 'Time, ms', 'Main thread CPU, ms', 'Longest stall, ms', 'CPU in a stall, ms');
row(...Array(6).fill('---'));
for (const name of asked.length > 0 ? asked : Object.keys(FEATURES)) {
  const feature = FEATURES[name];
  const sizes = [feature.usual, 10 * feature.usual];
  const runs: Map<string, Reading>[] = [];
  for (const size of sizes) runs.push(await runFeature(feature, size));
  for (const [place, step] of [...runs[0].keys()].entries()) {
    const both = (part: keyof Reading) => {
      const values = runs.map((run) => run.get(step)?.[part]).filter((value) => value !== undefined);
      return values.map((value) => figure(Math.round(value))).join(' / ');
    };
    const title = place === 0 ? `${sizes.map(figure).join(' / ')} ${feature.of}` : '';
    row(title, step, both('ms'), both('cpu'), both('stall'), both('busy'));
  }
}
