import { execFile, spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { program } from '../support/banto.ts';
import { apiError } from '../support/model/index.ts';
import { sandboxTest } from '../support/sandbox.ts';
import { prepare } from '../stories/story.ts';
import { run } from './run.ts';

sandboxTest("a good set-up passes with one model turn and an owner's reaction, and nothing is written", async () => {
  const banto = await prepare();
  const running = run(banto, ['doctor', '--live']);
  const card = await banto.card();
  banto.discord.react(card, '✅', { user: banto.discord.ids.stranger });
  banto.discord.react(card, '❌');
  const { code, text } = await running;
  expect(text).toMatch(/✓ Claude Code: \d+\.\d+[^]*answered ❌[^]*Every check passed/);
  expect(code).toBe(0);
  expect(banto.model.requests).toHaveLength(1);
  expect(readdirSync(banto.folder)).toEqual(['.env']);
});

test('each fault is named, and none hides another', async () => {
  const banto = await prepare({ yaml: 'limits: { jobs: many }', path: '/nowhere' });
  const { setup, ids, token } = banto.discord;
  setup.application.flags = 0;
  setup.overwrites[ids.channel] = [{ id: setup.botRole, type: 0, allow: '0', deny: String(1 << 29) }];
  writeFileSync(join(banto.folder, 'memory'), '');
  banto.model.script = apiError.noCredit;
  const { code, text } = await run(banto, ['doctor']);
  for (const line of [
    /✗ Settings: .*limits/,
    /✗ Folders: .*memory must be a folder/,
    /✗ Message Content: .*turn on/,
    /✗ Main channel: .*lacks Manage Webhooks\./,
    /✗ Sandbox/,
    /✗ Model turn.*credit/i,
  ]) {
    expect(text).toMatch(line);
  }
  expect(text).not.toContain(token);
  expect(code).toBe(1);
});

test('a bad token leaves what depends on it unchecked', async () => {
  const { code, text } = await run(await prepare({ env: { DISCORD_TOKEN: 'wrong' } }), ['doctor']);
  expect(text).toMatch(/✗ Discord token: .*Reset Token.*\n\? Message Content: could not be checked/);
  expect(code).toBe(1);
});

sandboxTest('an absent endpoint is neither a pass nor a fault', async () => {
  const banto = await prepare();
  banto.discord.faults.fail(/guilds|applications/, { status: 404, times: Infinity });
  const { code, text } = await run(banto, ['doctor'], { BANTO_LANG: 'ja' });
  expect(text).toContain('? #main での権限: 確認できませんでした');
  expect(code).toBe(3);
});

sandboxTest('no token is worth knowing, and so are files from an older set-up in the wrong place', async () => {
  const souls = { SOUL: 'Be terse.', MEMORY: 'Likes tea.' };
  const { code, text } = await run(await prepare({ consoleOnly: true, souls }), ['doctor']);
  expect(text).toMatch(/! Discord token: .*console only.*\n✓ Sandbox/);
  expect(text).toMatch(/! Souls: souls\/MEMORY.md .*memory\/brain\/MEMORY.md/);
  expect(text).toContain('! Souls: souls/SOUL.md is a worker');
  expect(code).toBe(0);
});

test("a Brain's own channel is checked, beside a running Banto", async () => {
  const banto = await prepare({ souls: {} });
  const { setup, ids } = banto.discord;
  writeFileSync(join(banto.folder, 'souls/shop.md'), `---\nrole: brain\nchannel: ${ids.secondChannel}\n---\nSell.`);
  await banto.start();
  setup.overwrites[ids.secondChannel] = [{ id: setup.botRole, type: 0, allow: '0', deny: String(1 << 29) }];
  const { text } = await run(banto, ['doctor']);
  expect(text).toMatch(/✓ Main channel.*\n✗ Channel of shop: #second: .*Manage Webhooks/);
  banto.discord.say('Still there?');
  await banto.discord.waitFor('Noted.');
});

test.runIf(process.platform === 'linux')('a bwrap that is refused its namespaces gets its profile', async () => {
  const banto = await prepare();
  const bwrap = join(banto.root, 'bwrap');
  writeFileSync(bwrap, '#!/bin/sh\necho "bwrap: setting up uid map: Permission denied" >&2\nexit 1\n', { mode: 0o755 });
  const { code, text } = await run(banto, ['doctor'], { PATH: banto.root });
  expect(text).toMatch(/✗ Sandbox: .*uid map: Permission denied/);
  expect(text).toContain(`profile bwrap "${bwrap}"`);
  expect(code).toBe(1);
});

test('in a checkout, a broken soul hides no other check, and commands are spelt with npm', async () => {
  const banto = await prepare({ consoleOnly: true, souls: { typo: '---\nrol: brain\n---' } });
  for (const name of ['dist', 'package.json']) cpSync(name, join(banto.folder, name), { recursive: true });
  symlinkSync(resolve('node_modules'), join(banto.folder, 'node_modules'));
  writeFileSync(join(banto.folder, 'souls/protocol.md'), '');
  const { stdout } = await promisify(execFile)(process.execPath, ['dist/main.js', 'doctor'], {
    cwd: banto.folder,
    env: { HOME: banto.home },
  }).catch((failure) => failure);
  expect(stdout).toMatch(/✗ Souls: souls\/typo.md.*\n.*git restore souls\/protocol.md/);
  expect(stdout).toContain('`npm run banto -- init`');
  expect(stdout).toContain('✓ Model turn');
});

test('a missing credential gets one remedy, and a copy installed in the folder spells commands with npx', async () => {
  const banto = await prepare({ consoleOnly: true, env: { AGENT_ANTHROPIC_API_KEY: '' } });
  const copy = join(banto.folder, 'node_modules/banto');
  for (const name of ['dist', 'souls', 'package.json']) cpSync(name, join(copy, name), { recursive: true });
  const { stdout } = await promisify(execFile)(process.execPath, [join(copy, 'dist/main.js'), 'doctor'], {
    cwd: banto.folder,
    env: { HOME: banto.home },
  }).catch((failure) => failure);
  expect(stdout).toContain('`npx banto init`');
  expect(stdout).toMatch(/✗ Model turn.*no credential\. Set AGENT_ANTHROPIC_API_KEY or .*\n\n/);
});

// Permissions don't bind root.
const user = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : {};
const canDrop = spawnSync(process.execPath, [program, '--version'], { ...user, env: {} }).status === 0;
if (!canDrop) process.stderr.write('\nSKIPPING the checks of closed folders, as only root can run this checkout\n');

test.runIf(canDrop).each([
  ['workspace', /✗ Settings: The workspace .*Give this user access[^]*\? Shared folders: could not be checked/],
  ['souls', /✗ Souls: .*that this user can read/],
  ['memory', /✓ Souls/],
  ['memory/brain', /✓ Souls/],
  ['memory/brain/MEMORY.md', /✓ Souls/],
  ['.banto/journal.sqlite', /✓ Souls/],
])('a closed %s is named once among the folders, with its fix', async (closed, also) => {
  const banto = await prepare({ consoleOnly: true, souls: {}, env: { BANTO_CLAUDE: '/nowhere' } });
  for (const file of ['workspace/a.md', 'memory/brain/MEMORY.md', '.banto/journal.sqlite']) {
    mkdirSync(dirname(join(banto.folder, file)), { recursive: true });
    writeFileSync(join(banto.folder, file), '');
  }
  spawnSync('chmod', ['-R', 'a+rwX', banto.root]);
  const path = join(banto.folder, closed);
  chmodSync(path, 0);
  const options = { ...user, cwd: banto.folder, env: { HOME: banto.home }, encoding: 'utf8' } as const;
  const { stdout } = spawnSync(process.execPath, [program, 'doctor'], options);
  chmodSync(path, 0o700);
  expect(stdout.match(/^. Folders: .*/gm)).toEqual([expect.stringMatching(/^✗ .*EACCES.*chown/)]);
  expect(stdout).toContain(`Folders: ${path} can't`);
  expect(stdout).toMatch(also);
});
