import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { linkSync } from 'node:fs';
import { join } from 'node:path';
import type { Banto } from '../../support/banto.ts';
import { bash, hold, reply, steps } from '../../support/model/index.ts';
import type { Bench, Feature } from './feature.ts';

const PER_FOLDER = 100;

/** So many files under `top`, a hundred to a folder. Links are quicker to make, and do for files that stay as they are. */
function fill(banto: Banto, top: string, files: number, how: 'write' | 'link') {
  const path = (file: number) => `${top}/${Math.floor(file / PER_FOLDER)}/${file}.md`;
  for (let file = 0; file < files; file++) {
    const first = file - (file % PER_FOLDER);
    if (how === 'write' || file === first) banto.write(path(file), `Note ${file}\n${'Tea is in stock.\n'.repeat(60)}`);
    else linkSync(join(banto.workspace, path(first)), join(banto.workspace, path(file)));
  }
}

/** Times a job that runs one command, up to its start. Gives a function that lets it report. */
async function startJob(bench: Bench, job: object, command: string) {
  const { answer, release } = hold();
  bench.jobs.work = steps(bash(command), () => answer);
  const card = await bench.time('Message to card', () => bench.propose([{ id: 'work', ...job }]));
  await bench.time("✅ to the job's first model request", () => {
    bench.discord.react(card, '✅');
    return bench.model.waitFor((request) => request.job === 'work');
  });
  await bench.model.waitFor((request) => request.job === 'work' && request.step === 1);
  return (outputs: string[]) => release(reply('Done.', { outputs }));
}

async function runJob(bench: Bench, job: object, command: string, outputs: string[]) {
  const report = await startJob(bench, job, command);
  await bench.time('Report to verdict', () => {
    report(outputs);
    return bench.discord.waitFor(/Plan ended.*1 of 1/);
  });
}

export const workspace: Feature = {
  usual: 10_000,
  of: 'files in the workspace',
  prepare: (banto, files) => fill(banto, 'data', files, 'link'),
  async run(bench) {
    await bench.time('Message to reply', () => bench.ask());
    const job = { scans: ['.'], writes: ['summary.md'] };
    await runJob(bench, job, 'cp data/0/0.md summary.md', ['summary.md']);
    assert.match(bench.read('summary.md')!, /^Note 0/);
  },
};

export const shared: Feature = {
  usual: 1000,
  of: 'files in one shared folder',
  prepare(banto, files) {
    for (let file = 0; file < files; file++) banto.write(`desktop/${file}.md`, `Note ${file}\n`);
  },
  async run(bench) {
    await runJob(bench, { writes: ['desktop/'] }, 'cat desktop/7.md > desktop/new.md', ['desktop/new.md']);
    assert.equal(bench.read('desktop/new.md'), 'Note 7\n');
  },
};

export const edits: Feature = {
  usual: 1000,
  of: 'files in `edits`, a tenth changed',
  prepare: (banto, files) => fill(banto, 'notes', files, 'write'),
  async run(bench) {
    await runJob(bench, { edits: ['notes/'] }, "sed -i 's/Note/Memo/' notes/*/*0.md", ['notes/']);
    assert.match(bench.read('notes/0/10.md')!, /^Memo/);
    await bench.time('`/undo`', async () => {
      await bench.discord.command('undo', { job: 'work' });
      await bench.discord.waitFor('is undone');
    });
    assert.match(bench.read('notes/0/10.md')!, /^Note/);
  },
};

export const repository: Feature = {
  usual: 1000,
  of: 'files in a repository, a hundredth changed',
  setup: { yaml: "repos: { app: { check: 'grep -q Memo src/0/0.md' } }" },
  prepare(banto, files) {
    fill(banto, 'app/src', files, 'write');
    const settings = ['user.name=Bench', 'user.email=bench@example.com', 'gc.auto=0'].flatMap((each) => ['-c', each]);
    for (const command of ['init -qb main', 'add .', 'commit -qm Start', 'repack -adq'])
      execFileSync('git', [...settings, ...command.split(' ')], { cwd: join(banto.workspace, 'app') });
  },
  async run(bench) {
    const report = await startJob(bench, { repo: 'app' }, "sed -i 's/Note/Memo/' app/src/0/0.md app/src/*/*00.md");
    const card = await bench.time('Report to merge card', () => {
      report([]);
      return bench.card('The check passed');
    });
    await bench.time('✅ to merged', () => {
      bench.discord.react(card, '✅');
      return bench.discord.waitFor('`work` is merged');
    });
    assert.match(bench.read('app/src/1/100.md')!, /^Memo/);
  },
};

export const transfer: Feature = {
  usual: 900,
  of: 'KiB in a file',
  async run(bench, size) {
    const data = randomBytes(size * 1024);
    await bench.time('In, to the reply', () => bench.ask('', {}, { files: [{ name: 'sales.bin', data }] }));
    const path = /saved as (inbox\/\S*sales\.bin)/.exec(bench.model.requests.at(-1)!.last)![1];
    const { files } = await bench.time('Out', () => bench.ask('', { send_files: [{ path }] }));
    assert.ok(data.equals(files[0].data));
  },
};
