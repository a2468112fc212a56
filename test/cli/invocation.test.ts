import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { program } from '../support/banto.ts';

/** Runs a line of shell in an empty folder, where `banto` is the built program and finds no other. */
function shell(line: string) {
  const cwd = mkdtempSync(join(tmpdir(), 'banto-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const env = { HOME: cwd, TMPDIR: cwd, PATH: '/nowhere', NODE_DISABLE_COMPILE_CACHE: '1', NODE: process.execPath };
  const script = `banto() { "$NODE" "$0" "$@"; }; ${line}`;
  return { ...spawnSync('/bin/sh', ['-c', script, program], { cwd, env, encoding: 'utf8' }), left: readdirSync(cwd) };
}

test.each(['init', 'doctor', 'send', 'demo', 'check', 'service'])('banto %s --help prints its usage', (name) => {
  expect(shell(`banto ${name} --help`)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(`^Usage: banto ${name}`),
  });
});

test.each([
  'init made-up-key',
  'init --wait made-up-key',
  'send --made-up-key hello',
  'check a.jsonl made-up-key',
  'service made-up-key',
  'service install --for made-up-key',
  'service install --worker "made-up-key; x"',
])('banto %s gets the usage, which echoes nothing', (line) => {
  const { status, stderr, left } = shell(`banto ${line}`);
  expect({ status, stderr, left }).toEqual({ status: 2, stderr: expect.stringMatching('^Usage'), left: [] });
  expect(stderr).not.toContain('made-up-key');
});

test.each([
  ['doctor --lve', 'no such option'],
  ['doctor --wait', 'lacks its value'],
  ['doctor --wait soon', '--wait cannot take that value'],
  ['doctor live', 'only options'],
])('banto %s says what is wrong', (line, fault) => {
  expect(shell(`banto ${line}`).stderr).toContain(fault);
});

test('after --, even --help is a message', () => {
  expect(shell('banto send -- --help').stderr).toContain('Banto is not running');
});

test('the doctor ends cleanly when its reader has left', () => {
  expect(shell('banto doctor | :')).toMatchObject({ stderr: '', left: [] });
});

test('help can name a command, and a command that is none is called so', () => {
  expect(shell('banto help send')).toMatchObject({ status: 0, stdout: expect.stringMatching('^Usage: banto send') });
  expect(shell('banto strat')).toMatchObject({ status: 2, stderr: expect.stringContaining('no such command') });
});
