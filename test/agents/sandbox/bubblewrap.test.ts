import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { claudeCli } from '../../support/model/index.ts';
import { needBubblewrap } from '../../support/sandbox.ts';
import { never, put, setUp, temporary } from '../fixture.ts';

beforeEach(needBubblewrap);

test('a job reads the workspace, writes only its stage and home, and sees nothing private', async () => {
  const { agents, shell, root, banto, workspace, stage } = await setUp();
  expect(agents.sandbox).toEqual({ kind: 'bubblewrap' });
  put(join(root, '.ssh/id'), 'private');
  const places = ['out', '$HOME', '$TMPDIR', '.', banto, root];
  const output = await shell(
    `exec 2>/dev/null; cat notes.md ${banto}/.env ${root}/.ssh/id; rm -f notes.md; for p in ${places.join(' ')}; do touch $p/new && echo -n ' yes' || echo -n ' no'; done`,
  );
  expect(output).toBe('existing notes yes yes yes no no no');
  expect([readdirSync(workspace).toSorted(), readdirSync(stage)]).toEqual([['notes.md', 'out'], ['new']]);
});

test("the credential is in no environment or file of the job's, and still reaches the model", async () => {
  const env = { OTHER_API_KEY: 'made-up-too', ANTHROPIC_CUSTOM_HEADERS: 'X-Gate: made-up-header', COLOUR: 'teal' };
  const { shell, model, settings } = await setUp(undefined, { env });
  const output = await shell(
    `cat /proc/*/environ /proc/*/cmdline | tr '\\0' '\\n' | grep -E 'made.up|^COLOUR' | sort -u; grep -rs made.up ${settings.scratch}; true`,
  );
  expect(output).toContain('COLOUR=teal');
  expect(output).not.toContain('made-up');
  expect(model.requests[0].headers).toMatchObject({
    'x-api-key': model.env.ANTHROPIC_API_KEY,
    'x-gate': 'made-up-header',
  });
});

test('links in a stage lead into a second mount, and removing them harms nothing', async () => {
  const { shell, view, workspace, stage } = await setUp();
  const old = put(join(workspace, 'out/old.md'), 'old work');
  symlinkSync('/run/banto/real/out/old.md', join(stage, 'old.md'));
  const folders = [...view.folders, { source: workspace, target: '/run/banto/real', writable: false }];
  const output = await shell('cat out/old.md; (echo x > out/old.md) 2>/dev/null; rm -rf out/*', {
    view: { ...view, folders },
  });
  expect([output, readFileSync(old, 'utf8'), readdirSync(stage)]).toEqual(['old work', 'old work', []]);
});

test("Banto's folder stays hidden inside a workspace, and is never the workspace itself", async () => {
  const outer = temporary();
  const { agents, view, banto } = await setUp(undefined, { hidden: [join(outer, 'banto')] }, outer);
  put(join(outer, 'open.txt'), 'open');
  const showing = (source) => ({ ...view, cwd: '/run/w', folders: [{ source, target: '/run/w', writable: false }] });
  expect((await agents.check('cat open.txt banto/.env 2>/dev/null', showing(outer), never)).output).toBe('open');
  expect((await agents.check('cat .env', showing(banto), never)).output).toMatch(/^Not run: .* is private/);
});

test('programs installed in the home run, with their libraries and without the logins beside them', async () => {
  const root = temporary();
  const at = (path) => join(root, path);
  put(at('.nvm/v1/lib/node_modules/tool/cli'), '#!/bin/sh\ncat "$(dirname "$(readlink -f "$0")")/data"');
  put(at('.nvm/v1/lib/node_modules/tool/data'), 'nvm ');
  put(at('.pythons/3/bin/python'), '#!/bin/sh\nprintf "venv "');
  put(at('.local/share/venvs/app/bin/app'), `#!${at('.local/share/venvs/app/bin/python')}\n`);
  for (const folder of ['.nvm/v1/bin', '.local/bin']) mkdirSync(at(folder));
  symlinkSync('../lib/node_modules/tool/cli', at('.nvm/v1/bin/tool'));
  symlinkSync('v1', at('.nvm/current'));
  symlinkSync(at('.pythons/3/bin/python'), at('.local/share/venvs/app/bin/python'));
  symlinkSync(at('.local/share/venvs/app/bin/app'), at('.local/bin/app'));
  const secrets = ['.nvm/v1/etc/npmrc', '.local/share/keyrings/login', '.netrc'].map((path) =>
    put(at(path), 'private'),
  );
  symlinkSync(at('.netrc'), at('.local/bin/not-a-program'));
  const PATH = [at('.nvm/current/bin'), at('.local/bin'), root, at('missing'), '.', '/usr/bin', '/bin'].join(':');
  const { agents, view } = await setUp(undefined, { inherited: { PATH } }, root);
  const { output } = await agents.check(`tool; app; cat ${secrets.join(' ')} 2>/dev/null`, view, never);
  expect(output).toBe('nvm venv ');
});

test('a CLI that is a script in the home runs, on the node that it names', async () => {
  const root = temporary();
  const script = `#!${process.execPath}\nrequire('node:child_process').spawnSync(require('./real.json'), process.argv.slice(2), { stdio: 'inherit' });`;
  put(join(root, '.npm/lib/node_modules/cli/real.json'), JSON.stringify(claudeCli));
  const cli = put(join(root, '.npm/lib/node_modules/cli/cli.cjs'), script);
  mkdirSync(join(root, '.npm/bin'));
  symlinkSync(cli, join(root, '.npm/bin/agent'));
  const PATH = `${join(root, '.npm/bin')}:${join(claudeCli, '..')}:/usr/bin:/bin`;
  const { run } = await setUp(undefined, { cli: { claude: 'agent' }, inherited: { PATH } }, root);
  expect(await run()).toMatchObject({ ok: true });
});

test('a job runs from a folder whose path is too long for a socket, and has odd characters', async () => {
  const root = join(temporary(), `it's a "番頭" $x ${'long'.repeat(30)}`);
  const { shell, stage } = await setUp(undefined, {}, root);
  await shell('touch out/made');
  expect(existsSync(join(stage, 'made'))).toBe(true);
});

test('a check gives its verdict and the end of its output, and has no model settings', async () => {
  const { agents, view } = await setUp();
  expect(await agents.check('cat; env | grep -c ANTHROPIC; echo fine >&2', view, never)).toEqual({
    passed: true,
    output: '0\nfine\n',
  });
  const failed = await agents.check('seq 100000; exit 1', view, never);
  expect(failed).toMatchObject({ passed: false, output: expect.stringMatching(/\n100000\n$/) });
  expect(failed.output.length).toBeLessThan(20_000);
});
