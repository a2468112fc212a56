import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withValues } from '../../src/cli/init/env-file.ts';
import { prepare } from '../stories/story.ts';
import { run } from './run.ts';

test.each([
  ['# mine\nB=2', '# mine\nB=2\nA=x\n'],
  ['\uFEFFexport A=old # why\r\nB=2\r\n', '\uFEFFexport A=x # why\r\nB=2\r\n'],
  ['A=\nB="one\nA=two"\nA="3"\n', 'A=x\nB="one\nA=two"\nA=x\n'],
])('setting a value in %j keeps the rest', (before, after) => {
  expect(withValues(before, { A: 'x' })).toBe(after);
});

test('flags alone write a private .env once the bot has joined, and a refusal leaves it as it was', async () => {
  const banto = await prepare({ env: { DISCORD_TOKEN: 'wrong' } });
  const { discord } = banto;
  const file = join(banto.folder, '.env');
  const before = `# mine\nDISCORD_API_URL=${discord.url}\n`;
  writeFileSync(file, before);
  const good = ['init', '--token', discord.token];
  const two = ['--owner', discord.ids.owner, '--owner', discord.ids.secondOwner];
  for (const [args, said] of [
    [['init', '--token', 'wrong'], 'Reset Token'],
    [good, `${discord.ids.secondChannel}  #second`],
    [[...good, '--channel', 'general'], 'no text channel of that name'],
    [[...good, '--channel', 'main', ...two, '--oauth-token', 'made-up-plan'], 'needs an API key'],
  ] as [string[], string][]) {
    expect(await run(banto, args)).toEqual({ code: 1, text: expect.stringContaining(said) });
    expect(readFileSync(file, 'utf8')).toBe(before);
  }

  discord.setup.joined = false;
  discord.faults.after(/guilds$/, () => (discord.setup.joined = true));
  const { code, text } = await run(banto, [...good, '--channel', '#main', '--api-key', 'made-up-key', '--wait', '30']);
  expect(code).toBe(0);
  expect(text).toMatch(/permissions=309774634048\nWaiting/);
  expect(text).not.toContain(discord.token);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(readFileSync(file, 'utf8')).toBe(
    `${before}DISCORD_TOKEN=${discord.token}\nDISCORD_CHANNEL_ID=${discord.ids.channel}\nDISCORD_OWNER_IDS=${discord.ids.owner}\nAGENT_ANTHROPIC_API_KEY=made-up-key\n`,
  );
});
