import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'plist';
import { expect, onTestFinished, test } from 'vitest';
import { program } from '../support/banto.ts';

const skipped = spawnSync('systemd-analyze', ['--version']).status !== 0 && process.env.CI !== 'true';
if (skipped) process.stderr.write('\nSKIPPING the check of the systemd unit, as systemd-analyze is not installed\n');

function install(manager: string, ...more: string[]) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'banto-')));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const cwd = join(home, '番頭 100%z & <co>');
  mkdirSync(cwd);
  const env = { HOME: home, PATH: `${home}/node_modules/.bin:/usr/bin:/a b/%z`, DISCORD_TOKEN: 'made-up-token' };
  const said = execFileSync(process.execPath, [program, 'service', 'install', '--for', manager, ...more], {
    cwd,
    env,
  }).toString();
  const file = /^Wrote (.*)/.exec(said)![1];
  const text = readFileSync(file, 'utf8');
  expect(text).not.toContain(env.DISCORD_TOKEN);
  expect(text).not.toContain(`${home}/node_modules`);
  return { cwd, said, file, text };
}

test.skipIf(skipped)('systemd has no complaint about the unit', () => {
  const { file, text, said } = install('systemd');
  expect(spawnSync('systemd-analyze', ['verify', file], { encoding: 'utf8' })).toMatchObject({ status: 0, stderr: '' });
  expect(text).toContain('番頭 100%%z & <co>\n');
  expect(said).toContain('enable-linger');
});

test('the launchd agent reads back as it was meant', () => {
  const { cwd, text } = install('launchd');
  expect(parse(text)).toMatchObject({ WorkingDirectory: cwd, ProgramArguments: [process.execPath, program, 'start'] });
});

test('a worker is a service of its own, which runs with its label', () => {
  const { file, text, said } = install('launchd', '--worker', 'Mac');
  expect(parse(text)).toMatchObject({ ProgramArguments: [process.execPath, program, 'worker', '--label=mac'] });
  expect(file).toContain('-worker-mac-');
  expect(said).not.toContain('banto init');
  expect(install('systemd', '--worker', 'mac').text).toMatch(/^ExecStart=.*" worker --label=mac$/m);
});
