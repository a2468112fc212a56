import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { bash, reply, steps } from '../../support/model/index.ts';
import { needBubblewrap } from '../../support/sandbox.ts';
import { open, spawning } from '../story.ts';
import { doing, flat, printed } from './support.ts';

beforeEach(needBubblewrap);

test('two repo jobs come back as checked branches and merge in turn, the second after resolving a conflict', async () => {
  const banto = await open({
    files: { 'app/main.txt': 'base\n', 'app/unrelated.txt': 'old\n', 'app/wip.txt': 'committed\n' },
    yaml: `repos: { app: { check: 'cat main.txt wip.txt; touch ../escaped; test -e unrelated.txt' } }`,
  });
  const { discord } = banto;
  const app = join(banto.workspace, 'app');
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], { cwd: app }).toString();
  git('init', '-qb', 'main');
  git('add', '.');
  git('commit', '-qm', 'Start');
  banto.write('app/wip.txt', 'uncommitted\n');
  banto.write('app/draft.txt', 'untracked\n');
  banto.jobs.a = doing("cd app; pwd; echo from-a > main.txt; git rm -q unrelated.txt; git commit -qam 'Change main'");
  banto.jobs.b = steps(bash('echo from-b > app/main.txt'), reply('Done.'));
  await spawning(banto, { id: 'a', repo: 'app' }, { id: 'b', repo: 'app' });

  const [a, b] = await Promise.all(['a', 'b'].map((id) => banto.card(`Merge \`banto/${id}\``)));
  expect(printed(banto, 'a')).toContain(app);
  expect(a.content).toMatch(/1 file deleted.*The check failed[^]*unrelated\.txt[^]*main\.txt[^]*from-a\n\| committed/);
  expect(flat(a)).toContain('-base +from-a');
  expect(b.content).toContain('The check passed');
  expect([banto.read('app/main.txt'), banto.read('escaped')]).toEqual(['base\n', undefined]);

  banto.jobs.b = steps('', bash('cat app/main.txt; echo both > app/main.txt'), reply('Resolved.'));
  discord.react(a, '✅');
  await discord.waitFor(/`a` is merged/);
  discord.react(b, '✅');
  const again = await banto.card('Merge `banto/b`', await discord.waitFor('It has gone back to the job'));
  expect(printed(banto, 'b')).toMatch(/<<<<<<<[^]*from-b[^]*from-a/);
  discord.react(again, '✅');
  await discord.waitFor(/`b` is merged/);

  expect(['main.txt', 'unrelated.txt', 'wip.txt'].map((file) => banto.read(`app/${file}`))).toEqual([
    'both\n',
    undefined,
    'uncommitted\n',
  ]);
  expect(git('status', '--short')).toBe(' M wip.txt\n?? draft.txt\n');
  expect(git('log', '--format=%s')).toContain('Change main');
});
