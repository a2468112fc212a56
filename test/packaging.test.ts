import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { open, spawning, summary } from './stories/story.ts';
import { bash, reply, steps } from './support/model/index.ts';
import { needBubblewrap } from './support/sandbox.ts';

const root = mkdtempSync(join(tmpdir(), 'banto-package-'));
const source = join(root, 'source');
// What `npm test` tells its scripts about this project must not reach an install elsewhere.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([key]) => !/^npm_(package|config_(local_)?prefix|lifecycle)/.test(key)),
);
const run = async (cwd: string, command: string, ...args: string[]) =>
  (await promisify(execFile)(command, args, { cwd, env })).stdout;

beforeEach(needBubblewrap);
beforeEach(({ skip }) => {
  if (process.env.CI === 'true') return;
  process.stderr.write('\nSKIPPING an install from the registry; set CI=true to run it\n');
  skip();
});

// A copy, because packing builds, and other tests are running the build in the checkout.
beforeAll(async () => {
  const files = (await run('.', 'git', 'ls-files', '-coz', '--exclude-standard')).split('\0').filter(existsSync);
  for (const file of files.filter((each) => !each.startsWith('test/'))) cpSync(file, join(source, file));
  await run(
    source,
    'sh',
    '-c',
    'git init -q && git add . && git -c user.name=T -c user.email=t@example.com commit -qm Copy',
  );
  symlinkSync(resolve('node_modules'), join(source, 'node_modules'));
});
afterAll(() => rmSync(root, { recursive: true }), 120_000);

const specs = {
  'a tarball': async () =>
    join(root, (await run(source, 'npm', 'pack', '--silent', '--pack-destination', root)).trim()),
  'a git URL': async () => `git+file://${source}`,
};

test.each(Object.entries(specs))(
  'installed from %s, it is small, needs no compiler, and runs the main job',
  { timeout: 600_000 },
  async (name, spec) => {
    const folder = join(root, name);
    mkdirSync(folder);
    writeFileSync(join(folder, 'package.json'), '{}');
    await run(folder, 'npm', 'install', '--prefer-offline', await spec());
    expect(Number.parseInt(await run(folder, 'du', '-sm', 'node_modules'))).toBeLessThanOrEqual(120);
    expect(await run(folder, 'find', 'node_modules', '-name', 'Makefile', '-path', '*/build/*')).toBe('');

    const banto = await open({
      program: join(folder, 'node_modules/.bin/banto'),
      files: { 'desktop/mine.txt': 'mine' },
    });
    banto.jobs.a = steps(bash('rm -rf desktop; echo tea > jobs/a/a.md'), reply('Done.', { outputs: ['jobs/a/a.md'] }));
    banto.jobs.b = () => reply('Done.', { outputs: ['jobs/b/b.md'] });
    await spawning(banto, { id: 'a' }, { id: 'b' });
    expect(await summary(banto)).toContain('missing: jobs/b/b.md');
    expect([banto.read('jobs/a/a.md'), banto.read('desktop/mine.txt')]).toEqual(['tea\n', 'mine']);
    const { url, token } = banto.api();
    expect((await fetch(`${url}/health`, { headers: { authorization: `Bearer ${token}` } })).status).toBe(200);
  },
);
