import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { brain, connected, setUp } from './harness.ts';

const file = (name: string, bytes = 3) => ({ name, data: new Uint8Array(bytes) });
const paragraphs = (count: number) => Array.from({ length: count }, (_, n) => String(n).repeat(1500)).join('\n\n');
const emojiOn = (message) => message.reactions.map((reaction) => reaction.emoji);

async function picture(bytes: string) {
  const folder = await mkdtemp(join(tmpdir(), 'banto-avatar-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, 'face.png'), bytes);
  return join(folder, 'face.png');
}

test('an agent speaks under its name and avatar, in one request once warm', async () => {
  const { discord, post } = await connected();
  const persona = { ...brain, avatar: 'https://example.com/brain.png' };
  await post({ persona, text: 'first' });
  await discord.ready();
  const before = discord.requests.length;
  const refs = await post({ persona, text: 'Hello @everyone', receipt: 'started a' });
  expect(discord.requests.length - before).toBe(1);
  expect(discord.posts().at(-1)).toMatchObject({
    id: refs[0],
    via: 'webhook',
    author: 'Brain',
    avatar: persona.avatar,
    content: 'Hello @everyone\n-# 🧾 started a',
    pinged: [],
  });
});

test('a delivery made before the connection waits for it', async () => {
  const { open, contents } = await setUp();
  await (await open()).post({ text: 'early' });
  expect(contents()).toEqual(['early']);
});

test.each(['Discord helper', 'clyde', 'everyone', 'x'.repeat(200), ' ', '````'])(
  'an agent may be named %j',
  async (name) => {
    const { discord, post } = await connected();
    await post({ persona: { id: 'a', name }, text: 'hi' });
    expect(discord.posts()[0].via).toBe('webhook');
  },
);

test('webhooks are shared, reused after a restart, and given a changed picture', async () => {
  const { discord, post, surface, connect } = await connected();
  const avatar = await picture('one');
  await Promise.all([
    post({ persona: { ...brain, avatar }, text: 'a' }),
    post({ persona: { id: 'b', name: 'B' }, text: 'b' }),
    post({ persona: { id: 'c', name: 'C', avatar: `${avatar}.missing` }, text: 'c' }),
  ]);
  await surface.close();
  await writeFile(avatar, 'two');
  const again = await connect();
  await again.post({ persona: { ...brain, avatar }, text: 'd' });
  await again.post({ persona: { id: 'b', name: 'B' }, text: 'e' });
  expect(discord.webhooks()).toHaveLength(2);
  const avatars = Object.fromEntries(discord.posts().map((message) => [message.content, message.avatar]));
  expect(avatars).toEqual({ a: `data:image/png;base64,${btoa('one')}`, d: `data:image/png;base64,${btoa('two')}` });
});

test('with no room for a webhook, the bot speaks for the agent by name, and can edit that', async () => {
  const { discord, post, contents } = await connected();
  for (let n = 0; n < 15; n++) discord.addWebhook('Banto');
  const refs = await post({ persona: brain, text: 'hi' });
  await post({ persona: brain, text: 'bye' }, { refs });
  expect(contents()).toEqual(['**Brain:**\nbye']);
});

test('a card pings the owners, has its choices in order, and loses them when decided', async () => {
  const { discord, ids, post, surface, connect } = await connected();
  const refs = await post({
    text: `Run 3 jobs?\n<@${ids.stranger}>`,
    volume: 'ping',
    choices: ['yes', 'no', 'always'],
  });
  const [card] = discord.posts();
  expect(card).toMatchObject({ via: 'bot', pinged: [ids.owner, ids.secondOwner], flags: 1 << 2 });
  expect(card.content.split('\n')[0]).toBe(`Run 3 jobs? <@${ids.owner}> <@${ids.secondOwner}>`);
  expect(emojiOn(card)).toEqual(['✅', '❌', '🔁']);

  discord.react(card, '✅');
  await surface.close();
  await (await connect()).post({ text: `Approved by <@${ids.otherBot}>` }, { refs });
  expect(card.reactions).toEqual([{ emoji: '✅', user: ids.owner, burst: false }]);
  expect(card.pinged).toEqual([ids.owner, ids.secondOwner]);
});

test('a silent post notifies nobody', async () => {
  const { discord, ids, post } = await connected();
  await post({ text: `<@${ids.owner}>`, volume: 'silent' });
  await post({ persona: brain, text: `<@${ids.owner}>`, volume: 'silent' });
  expect(discord.posts()).toMatchObject(Array(2).fill({ silent: true, pinged: [] }));
});

test('an edit of a post with no choices is one request', async () => {
  const { discord, post } = await connected();
  const refs = await post({ text: 'queued' }, { key: 'one' });
  const before = discord.requests.length;
  await post({ text: 'running' }, { key: 'one', refs });
  expect(discord.requests.slice(before).map(({ line }) => line.split(' ')[0])).toEqual(['PATCH']);
});

test.each([undefined, brain])('an edit grows and shrinks a post, and its choices follow (%j)', async (persona) => {
  const { discord, journal, post, texts } = await connected();
  let refs: string[] = [];
  for (const count of [1, 3, 2, 3, 1]) {
    refs = await post({ persona, text: paragraphs(count), choices: ['yes'] }, { key: 'one', refs });
    expect(discord.posts().map(({ id }) => id)).toEqual(refs);
    expect(discord.posts().map(emojiOn)).toEqual([...Array(count - 1).fill([]), ['✅']]);
  }
  discord.say('done');
  await expect.poll(texts).toEqual(['done']);
  expect(journal.deleted).toEqual([]);
});

test('a post starts a thread, which agents and the runtime write and edit in, archived or not', async () => {
  const { discord, post, contents } = await connected();
  const [channel] = await post({ text: 'Job a' }, { thread: `調査 ${'👨‍👩‍👧'.repeat(40)}` });
  const progress = await post({ text: 'working' }, { channel });
  discord.archive(channel);
  const report = await post({ persona: brain, text: 'report' }, { channel });
  discord.archive(channel);
  await post({ text: 'done' }, { channel, refs: progress });
  discord.archive(channel);
  await post({ persona: brain, text: 'final report' }, { channel, refs: report });
  expect(contents(channel)).toEqual(['done', 'final report']);
});

test.each(['locked', 'deleted'])('posts for a %s thread go to the main channel, and are edited there', async (fate) => {
  const { discord, ids, post, contents } = await connected();
  const channel = discord.startThread('job');
  await post({ persona: brain, text: 'before' }, { channel });
  if (fate === 'locked') discord.archive(channel, { locked: true });
  else discord.deleteThread(channel);
  for (const persona of [brain, undefined]) {
    const refs = await post({ persona, text: 'draft' }, { channel });
    await post({ persona, text: 'final' }, { channel, refs });
  }
  expect(contents(ids.channel)).toEqual(['final', 'final']);
});

test('an edit of a deleted message gives up quietly', async () => {
  const { discord, post, contents, fatal } = await connected();
  const refs = await post({ text: 'card', choices: ['yes'] });
  discord.deleteMessage(refs[0]);
  expect(await post({ text: paragraphs(2) }, { refs })).toEqual(refs);
  expect([contents(), fatal]).toEqual([[], []]);
});

test('files spread over messages, and one too large is named', async () => {
  const { discord, post } = await connected();
  const small = Array.from({ length: 12 }, (_, n) => file(`記事${n}.md`));
  await post({ persona: brain, files: [...small, file('film.mov', 11 * 2 ** 20)], receipt: 'sent 13' });
  expect(discord.posts().flatMap(({ files }) => files.map(({ name }) => name))).toEqual(small.map(({ name }) => name));
  expect(discord.posts().map(({ content }) => content)).toEqual(['', '🚫📎 film.mov (11.0 MiB)\n-# 🧾 sent 13']);
});

test('files that Discord refuses are named, and the text still goes', async () => {
  const { discord, post, contents } = await connected();
  discord.deny('attach');
  await post({ text: 'Verdict', files: [file('a.png')] });
  expect(contents()).toEqual(['Verdict\n🚫📎 a.png']);
});

test('a post that Discord will never show gives no refs', async () => {
  const { discord, post, fatal } = await connected();
  discord.faults.fail(/^POST .*messages$/, { status: 400, code: 200000 });
  expect([await post({ text: 'blocked by AutoMod' }), fatal]).toEqual([[], []]);
});

test('a stuck acknowledgement and typing signal hold up no reply', async () => {
  const { discord, ids, post, surface, contents } = await connected();
  const stuck = Promise.withResolvers();
  discord.faults.before(/reactions|typing/, () => stuck.promise, { times: 2 });
  const question = discord.say('hello');
  const writing = new AbortController();
  surface.acknowledge(ids.channel, question.id, 'heard');
  surface.typing(undefined, writing.signal);
  await post({ persona: brain, text: 'hi' });
  expect(contents()).toEqual(['hi']);
  stuck.resolve(undefined);
  await discord.until(() => question.reactions.length > 0 && discord.typing.length > 0);
  writing.abort();
});
