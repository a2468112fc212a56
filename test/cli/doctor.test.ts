import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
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
