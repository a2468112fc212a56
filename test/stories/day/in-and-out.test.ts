import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as textOf } from 'node:stream/consumers';
import stringWidth from 'string-width';
import { expect, onTestFinished, test } from 'vitest';
import { hold, reply } from '../../support/model/index.ts';
import { open, when } from '../story.ts';
import { phoneOf, png } from './phone.ts';

test('whatever a phone can send reaches the Brain, and what cannot is named', async () => {
  const banto = await open();
  const { discord, model } = banto;
  const phone = phoneOf(banto);
  const heard = async (text, how?) => {
    await phone.ask(text, 'Noted.', how);
    return model.requests.at(-1);
  };

  const photo = await heard('', { files: [{ name: 'photo.jpg', type: 'image/jpeg', data: png() }] });
  expect(photo.images).toEqual([{ mediaType: 'image/png', data: png() }]);

  const { last } = await heard('Book these', { files: [{ name: '売上.csv', data: 'tea,300\n' }] });
  expect(banto.read(/saved as (inbox\/\S*売上\.csv)/.exec(last)[1])).toBe('tea,300\n');

  const paste = '長い貼り付け 👨‍👩‍👧 and code\n'.repeat(450);
  expect((await heard('', { files: [{ name: 'message.txt', data: paste }] })).last).toContain(paste);
  expect((await heard('', { forward: { text: 'Pay me today' } })).last).toMatch(/not the owner's.*\n\| Pay me today/);
  const theirs = discord.say('Closed on Friday', { user: discord.ids.stranger });
  expect((await heard('True?', { replyTo: theirs })).last).toContain('| Closed on Friday\nTrue?');

  const sticker = { extra: { sticker_items: [{ id: '1', name: 'Wave', format_type: 1 }] } };
  expect((await heard('Hello', sticker)).last).toContain('sticker: Wave');
  await discord.waitFor(/Skipped.*sticker: Wave/);
  const calls = model.requests.length;
  await phone.ask('', /voice-message\.ogg[^]*BANTO_TRANSCRIBE_URL/, { voice: Buffer.from('OggS') });

  const slow = hold();
  banto.agents.brain = when(['first', () => slow.answer]);
  const typed = discord.typing.length;
  await phone.marked(discord.say('first'), '👀');
  await discord.until(() => discord.typing.length > typed);
  await model.waitFor((request) => request.last.includes('\nfirst'));
  for (const text of ['second', 'third']) await phone.marked(discord.say(text), '👀');
  slow.release(reply('One.'));
  await discord.waitFor('Noted.', { after: await discord.waitFor('One.') });
  expect(model.requests.slice(calls).map((request) => request.last.match(/^(first|second|third)$/gm))).toEqual([
    ['first'],
    ['second', 'third'],
  ]);

  const large = await heard('', { files: [{ name: 'camera.png', data: png(1500, randomBytes) }] });
  expect(large.images).toHaveLength(2);
  expect(large.images[1].data.toString('base64').length).toBeLessThan(5 * 2 ** 20);
  expect(phone.pings()).toEqual([]);
});

test('voice notes are transcribed; long answers, files and a large plan come back fit for a phone', async () => {
  const uploads = [];
  async function transcribe(request, response) {
    const body = await textOf(request);
    uploads.push({ path: request.url, key: request.headers.authorization, body });
    response.statusCode = body.includes('static') ? 500 : 200;
    response.end(JSON.stringify({ text: body.includes('halt') ? '止めて。' : '報告をお願いします' }));
  }
  const endpoint = createServer((request, response) => void transcribe(request, response));
  await once(endpoint.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void endpoint.close());
  const banto = await open({
    env: {
      BANTO_TRANSCRIBE_URL: `http://127.0.0.1:${endpoint.address().port}/v1`,
      BANTO_TRANSCRIBE_KEY: 'made-up-key',
    },
    files: { 'report.md': '# 報告\n' },
  });
  const { discord } = banto;
  const phone = phoneOf(banto);
  const code = Array.from({ length: 120 }, (_, n) => `const line${n} = '行${n}';`);
  const long = [
    '家族👨‍👩‍👧‍👦で国旗🇯🇵を見に行きました。'.repeat(230),
    `\`\`\`js\n${code.join('\n')}\n\`\`\``,
    '| 品名 | 価格 |\n|---|---|\n| 煎茶 | 300 |\n| tea | 12000 |',
    'おわり',
  ].join('\n\n');
  const ids = Array.from({ length: 12 }, (_, n) => `記事-${n + 1}`);
  banto.agents.brain = when(
    ['報告をお願いします', reply(long)],
    ['the file', reply('Here it is.', { send_files: [{ path: 'report.md', caption: 'March' }] })],
    ['twelve', reply('I propose these.', { spawn: ids.map((id) => ({ id, prompt: '調べて書く。'.repeat(40) })) })],
  );

  await phone.ask('', 'おわり', { voice: Buffer.from('OggS words') });
  expect(uploads).toEqual([
    { path: '/v1/audio/transcriptions', key: 'Bearer made-up-key', body: expect.stringContaining('OggS words') },
  ]);
  const parts = discord.posts().map(({ content }) => content);
  expect(long.length).toBeGreaterThan(9000);
  expect(parts.filter((part) => part.length > 2000 || part.split('```').length % 2 === 0)).toEqual([]);
  expect(['👨‍👩‍👧‍👦', '🇯🇵'].map((emoji) => parts.join('\n').split(emoji).length - 1)).toEqual([230, 230]);
  expect(parts.join('\n').match(/^const .*/gm)).toEqual(code);
  const rows = parts.join('\n').match(/^(品名|煎茶|tea) +/gm);
  expect([rows.length, new Set(rows.map((start) => stringWidth(start))).size]).toEqual([3, 1]);

  await phone.ask('', 'transcription failed', { voice: Buffer.from('OggS static') });
  const sent = await phone.ask('the file', 'Here it is.\nMarch');
  expect(sent.files).toMatchObject([{ name: 'report.md', text: '# 報告\n' }]);

  discord.say('twelve');
  const card = await banto.card('12 jobs');
  expect(ids.filter((id) => !card.content.includes(id) || !card.files[0].text.includes(id))).toEqual([]);
  expect(discord.posts().filter(({ at }) => at >= card.at)).toEqual([card]);

  await phone.ask('', '12 jobs stopped', { voice: Buffer.from('OggS halt') });
  await discord.until(() => card.content.includes('Withdrawn'));
  expect(banto.pings()).toEqual([card]);
});

test('a receipt names as sent only the files that Discord took, and the Brain learns of the others', async () => {
  const paths = Array.from({ length: 52 }, (_, n) => `page-${n + 1}.md`);
  const banto = await open({ files: Object.fromEntries(paths.map((path) => [path, 'text'])) });
  const { discord } = banto;
  banto.agents.brain = when(
    ['all of them', reply('Here they are.', { send_files: paths })],
    ['the last one', reply('Here it is.', { send_files: ['page-52.md'] })],
  );

  await discord.waitFor('could not attach `page-51.md`, `page-52.md` · sent', { after: discord.say('all of them') });
  expect(discord.posts().flatMap(({ files }) => files.map(({ name }) => name))).toEqual(paths.slice(0, 50));

  discord.faults.fail(/^POST \/webhooks/, { status: 400, code: 20009 });
  const refused = await discord.waitFor('could not attach', { after: discord.say('the last one') });
  expect(refused).toMatchObject({ content: 'Here it is.\n-# 🧾 ⚠️ could not attach `page-52.md`', files: [] });
  expect(banto.requestsOf('brain').map(({ last }) => last.match(/NOT sent.*/)?.[0])).toEqual([
    undefined,
    'NOT sent, because Discord did not take them: page-51.md, page-52.md',
  ]);
});
