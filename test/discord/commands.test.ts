import { expect, test } from 'vitest';
import { connected } from './harness.ts';

test('commands are registered in both languages, and answered with their options and place', async () => {
  const { discord, ids, journal } = await connected();
  const channel = discord.startThread('job');
  expect(await discord.command('stop', { job: 'alpha' }, { channel })).toMatchObject({
    content: 'Stopped.',
    deferred: false,
  });
  expect(journal.uses).toMatchObject([
    { name: 'stop', options: { job: 'alpha' }, user: ids.owner, channel, parent: ids.channel },
  ]);
  expect(discord.commands()).toMatchObject([
    { description_localizations: { ja: 'ジョブを止めます' }, options: [{ type: 3, autocomplete: true }] },
  ]);
  expect((await discord.autocomplete('stop', 'job', 'b')).choices).toEqual(['beta']);
});

test('anyone else is refused in private, and offered nothing', async () => {
  const { discord, ids, journal } = await connected();
  const user = ids.stranger;
  expect(await discord.command('stop', {}, { user })).toMatchObject({ content: 'Owners only.', ephemeral: true });
  expect((await discord.autocomplete('stop', 'job', '', { user })).choices).toEqual([]);
  expect(journal.uses).toEqual([]);
});

test('a slow answer is deferred, a long one continues in follow-ups, and neither pings', async () => {
  const { discord, ids, listener } = await connected();
  listener.command = async () => {
    await discord.until(() => discord.requests.some(({ line, status }) => line.endsWith('callback') && status));
    return { text: `<@${ids.owner}> @everyone\n`.repeat(150), files: [{ name: 'a.txt', data: Buffer.from('all') }] };
  };
  const { deferred, messages } = await discord.command('stop');
  await discord.until(() => messages.at(-1)?.files[0]?.text === 'all');
  expect(deferred).toBe(true);
  expect(messages.map(({ pinged }) => pinged)).toEqual([[], [], []]);
});

test('a command is answered while posts are rate limited, and when it fails', async () => {
  const { discord, listener, post } = await connected();
  discord.faults.rateLimit(/^POST .*messages$/, { seconds: 60 });
  post({ text: 'stuck' }).catch(() => {});
  await discord.until(() => discord.requests.some(({ status }) => status === 429));
  listener.command = () => Promise.reject(new Error('disk full'));
  discord.faults.loseResponse(/callback/);
  expect((await discord.command('stop')).content).toBe('⚠️ /stop');
});
