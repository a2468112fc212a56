import { expect, test } from 'vitest';
import { brain, connected } from './harness.ts';

test('only owners are heard, and only in the channels listened to and their threads', async () => {
  const { discord, ids, journal, post, texts } = await connected();
  await post({ persona: brain, text: 'agent' });
  await post({ text: 'runtime' });
  discord.say('stranger', { user: ids.stranger });
  discord.say('bot', { user: ids.otherBot });
  discord.say('pinned a message', { extra: { type: 6 } });
  discord.say('elsewhere', { channel: ids.secondChannel });
  discord.say('in a thread elsewhere', { channel: discord.startThread('x', { channel: ids.secondChannel }) });
  const channel = discord.startThread('y');
  const said = discord.say(`<@${ids.bot}> hello`, { channel });
  await expect.poll(texts).toContain('hello');
  discord.say('last');
  await expect.poll(texts).toEqual(['hello', 'last']);
  expect(journal.messages[0]).toMatchObject({
    ref: said.id,
    channel,
    parent: ids.channel,
    user: { id: ids.owner, name: 'owner' },
    at: Math.floor(said.at),
  });
  expect(journal.messages[1].parent).toBeUndefined();
});

test('replies, pastes, forwards, voice and stickers all arrive', async () => {
  const { discord, journal, post } = await connected();
  const [ref] = await post({ persona: brain, text: 'Which one?' });
  discord.say('this', { replyTo: ref });
  discord.say('', { files: [{ name: 'message.txt', data: '長い文' }] });
  discord.say('', { forward: { text: 'news', files: [{ name: 'a.png', type: 'image/png', data: 'png' }] } });
  discord.say('', { voice: new Uint8Array(4) });
  discord.say('', { extra: { sticker_items: [{ name: 'wave' }], poll: { question: { text: 'Lunch?' } } } });
  await expect.poll(() => journal.messages).toHaveLength(5);
  const [reply, paste, forward, voice, sticker] = journal.messages;
  expect(reply.replyTo).toEqual({ ref, author: 'Brain', text: 'Which one?' });
  discord.faults.fail(/attachments/);
  expect(new TextDecoder().decode(await paste.files[0].load())).toBe('長い文');
  expect(forward).toMatchObject({ forwarded: ['news'], files: [{ name: 'a.png', mediaType: 'image/png', bytes: 3 }] });
  expect(forward.replyTo).toBeUndefined();
  expect(voice.files[0].voice).toBe(true);
  expect(sticker.skipped).toEqual(['sticker: wave', 'poll: Lunch?']);
  discord.faults.fail(/attachments/, { status: 404 });
  await expect(voice.files[0].load()).rejects.toThrow('404');
});

test("only an owner's reaction answers a card, in any of its forms", async () => {
  const { discord, ids, journal, post } = await connected();
  const [ref] = await post({ text: 'Run?', choices: ['yes', 'no'] });
  discord.react(ref, '✅', { user: ids.stranger });
  discord.react(ref, '✅', { user: ids.otherBot });
  discord.react(ref, '👍');
  discord.react(ref, '✅\uFE0F');
  discord.react(ref, '❌', { user: ids.secondOwner, burst: true });
  await expect
    .poll(() => journal.answers.flat())
    .toEqual([
      { ref, choice: 'yes', user: ids.owner },
      { ref, choice: 'no', user: ids.secondOwner },
    ]);
});

test('what answers a post before the journal has it is held until it does', async () => {
  const { discord, ids, journal, listener, send } = await connected();
  const heardEarly: string[] = [];
  const take = listener.message.bind(listener);
  listener.message = (incoming) => {
    if (journal.known.size === 0) heardEarly.push(incoming.text);
    return take(incoming);
  };
  discord.faults.after(/^POST .*messages$/, async () => {
    const [card] = discord.posts();
    discord.react(card, '❌');
    discord.react(card, '✅');
    discord.say('in the thread', { channel: discord.startThread('plan', { from: card }) });
    discord.say('a reply', { replyTo: card });
    discord.say('unrelated', { channel: discord.startThread('other') });
    await discord.command('stop');
  });
  const [ref] = await send({ text: 'Run?', choices: ['yes', 'no'] }, { thread: 'plan' });
  await discord.command('stop');
  journal.known.add(ref);
  await expect.poll(() => journal.messages).toHaveLength(3);
  await expect.poll(() => journal.answers.flat().map(({ choice }) => choice)).toEqual(['no', 'yes']);
  expect(heardEarly.filter((text) => text !== 'unrelated')).toEqual([]);
  expect(journal.answers[0][0].user).toBe(ids.owner);
});

test('the runtime hears of its own posts being deleted, singly or in bulk', async () => {
  const { discord, journal, post } = await connected();
  const [[a], [b]] = [await post({ text: 'a' }), await post({ persona: brain, text: 'b' })];
  discord.deleteMessage(a);
  discord.bulkDelete([discord.say('mine'), b]);
  await expect.poll(() => journal.deleted).toEqual([a, b]);
});

test("a forward keeps what a bot wrote in an embed beside its text, and leaves out a link's preview", async () => {
  const { discord, journal } = await connected();
  const embeds = [
    { type: 'rich', title: 'Build failed', fields: [{ name: 'Step', value: 'lint' }] },
    { type: 'article', title: 'A page' },
  ];
  discord.say('', { extra: { message_snapshots: [{ message: { content: 'Look', embeds } }] } });
  await expect.poll(() => journal.messages[0]?.forwarded).toEqual(['Look\nBuild failed\nStep: lint']);
});
