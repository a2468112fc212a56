import { expect, test } from 'vitest';
import { connected, setUp } from './harness.ts';

test.each([
  ['a bad token', () => ({ token: 'wrong' }), /DISCORD_TOKEN.*Reset Token/],
  ['an unknown channel', () => ({ channelId: '123456789012345678' }), /DISCORD_CHANNEL_ID.*Copy Channel ID/],
  ['a thread for a channel', (discord) => ({ channelId: discord.startThread('a') }), /not a text channel/],
  ['a hidden channel', (discord) => discord.deny('view'), /DISCORD_CHANNEL_ID.*View Channel/],
  ['no webhook permission', (discord) => discord.deny('webhooks'), /Manage Webhooks/],
  ['Message Content off', (discord) => void (discord.gateway.messageContent = false), /Message Content Intent/],
])('%s is named with its fix', async (_, arrange, message) => {
  const { discord, open, fatal } = await setUp();
  await open(arrange(discord));
  await expect.poll(() => fatal).toEqual([expect.stringMatching(message)]);
  expect(discord.violations.splice(0).filter((violation) => !violation.includes('401'))).toEqual([]);
});

test('a post that the bot may not send stops it, and stays owed', async () => {
  const { discord, post, surface, fatal } = await connected();
  discord.deny('send');
  const outcome = post({ text: 'card' }).catch(() => 'still owed');
  await expect.poll(() => fatal).toEqual([expect.stringMatching('Send Messages')]);
  await surface.close();
  expect(await outcome).toBe('still owed');
});

test.each([4004, 4010, 4011, 4012, 4013, 4014])('close code %i is fatal', async (code) => {
  const { discord, fatal } = await connected();
  discord.gateway.drop({ code });
  await expect.poll(() => fatal).toEqual([expect.stringMatching('DISCORD_TOKEN')]);
});

test('neither a fatal code nor closing after a drop is followed by another connection', async () => {
  const [refused, closed, control] = [await connected(), await connected(), await connected()];
  refused.discord.gateway.drop({ code: 4004 });
  closed.discord.gateway.drop();
  await expect.poll(() => closed.journal.links.at(-1)).toBe('down');
  await closed.surface.close();
  control.discord.gateway.drop();
  await control.discord.until(() => control.discord.gateway.resumes === 1);
  expect([refused, closed].map(({ discord }) => discord.gateway.attempts)).toEqual([1, 1]);
});

test('an unreachable Discord is reported as down and tried again', async () => {
  const { discord, journal, open, live, fatal } = await setUp();
  discord.faults.fail(/^GET \/channels\/\d+$/, { status: 502 });
  discord.faults.fail(/gateway/, { status: 502 });
  discord.gateway.reachable = false;
  await open();
  await discord.until(() => discord.gateway.attempts === 2);
  discord.gateway.reachable = true;
  await live();
  expect([journal.links, fatal]).toEqual([['catching-up', 'down', 'catching-up', 'live'], []]);
});

test("a bot that has used most of its day's identifies waits before the next", async () => {
  const { discord, open, logs } = await setUp();
  discord.gateway.allowance.remaining = 100;
  await open();
  await expect.poll(() => logs).toEqual([expect.stringContaining('"wait":864000')]);
  expect(discord.gateway.attempts).toBe(0);
});

test('calls that nothing depends on may all fail', async () => {
  const { discord, ids, connect, logs, fatal, texts } = await setUp();
  discord.faults.fail(/commands|threads|typing|reactions/, { status: 403, code: 50001, times: Infinity });
  const { surface, post } = await connect();
  surface.acknowledge(ids.channel, discord.say('hello').id, 'heard');
  await expect.poll(texts).toEqual(['hello']);
  expect(await post({ text: 'Run?', choices: ['yes'] }, { thread: 'plan' })).toHaveLength(1);
  expect(fatal).toEqual([]);
  expect(logs.join('\n')).toMatch(/register the slash commands[^]*Add Reactions/);
});
