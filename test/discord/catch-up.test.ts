import { expect, test } from 'vitest';
import { brain, connected, setUp } from './harness.ts';

test('a first install replays no history, then or at the next start', async () => {
  const { discord, connect, texts } = await setUp();
  discord.say('old');
  const [active, archived] = [discord.startThread('a'), discord.startThread('b')];
  discord.say('old, in a thread', { channel: active });
  discord.say('old, in an archived thread', { channel: archived });
  discord.archive(archived);
  await (await connect()).surface.close();
  discord.say('new', { channel: archived });
  await connect();
  expect(texts()).toEqual(['new']);
});

test('missed messages come once, in the order written, before answers and before live ones', async () => {
  const { discord, ids, journal, connect } = await setUp();
  journal.channels.push(ids.secondChannel);
  const { post, surface } = await connect();
  journal.cards = [...(await post({ text: 'Run?', choices: ['yes', 'no'] })), ...(await post({ text: 'And this?' }))];
  await surface.close();

  const threads = Array.from({ length: 8 }, (_, n) => discord.startThread(`thread ${n}`));
  const places = [ids.channel, ids.secondChannel, ids.channel, ids.channel, ids.channel, ...threads];
  const missed = Array.from({ length: 400 }, (_, n) => discord.say(`${n}`, { channel: places[n % 13] }).content);
  for (const thread of threads.slice(1)) discord.archive(thread);
  const [ref, gone] = journal.cards;
  discord.react(ref, '✅');
  discord.react(ref, '✅', { user: ids.stranger });
  discord.react(ref, '❌', { user: ids.secondOwner, burst: true });
  discord.deleteMessage(gone);
  discord.faults.fail(/^GET .*messages$/);
  discord.faults.before(/^GET .*messages$/, () => discord.say('in history and live'));
  discord.faults.before(/^GET .*reactions/, () => discord.say('live only'));

  journal.order.length = 0;
  await connect();
  await expect
    .poll(() => journal.order)
    .toEqual(['catching-up', ...missed, 'in history and live', 'answered', 'deleted', 'live', 'live only']);
  expect(journal.answers).toEqual([
    [
      { ref, choice: 'yes', user: ids.owner },
      { ref, choice: 'no', user: ids.secondOwner },
    ],
  ]);
});

test('threads with nothing new are not read', async () => {
  const { discord, post, surface, connect } = await connected();
  const [channel] = await post({ text: 'job' }, { thread: 'job' });
  await post({ text: 'report' }, { channel });
  await post({ text: 'summary' });
  await surface.close();
  await (await connect()).surface.close();
  const from = discord.requests.length;
  await connect();
  expect(discord.requests.slice(from).filter(({ line }) => line.includes(channel))).toEqual([]);
});

test('a thread that ends with a reply is not read, unless an owner has written in it since', async () => {
  const { discord, journal, post, surface, connect, texts } = await connected();
  const [quiet, busy] = [discord.startThread('a'), discord.startThread('b')];
  for (const channel of [quiet, busy]) {
    discord.say('question', { channel });
    const [ref] = await post({ text: 'answer', persona: brain }, { channel });
    await expect.poll(() => journal.bookmarks.get(channel)).toBe(ref);
  }
  await surface.close();
  discord.say('missed', { channel: busy });
  const from = discord.requests.length;
  await connect();
  expect(discord.requests.slice(from).filter(({ line }) => line.includes(quiet))).toEqual([]);
  expect(texts()).toEqual(['question', 'question', 'missed']);
});

test('a thread that could not be listed is caught up the next time', async () => {
  const { discord, surface, connect, texts } = await connected();
  await surface.close();
  discord.say('in a thread', { channel: discord.startThread('a') });
  discord.say('in the channel');
  discord.faults.fail(/threads\/active/, { status: 404 });
  await (await connect()).surface.close();
  await connect();
  expect(texts()).toEqual(['in the channel', 'in a thread']);
});

test('missed messages keep their order however long the list of threads fails', async () => {
  const { discord, surface, connect, texts } = await connected();
  await surface.close();
  discord.say('go', { channel: discord.startThread('a') });
  discord.say('stop');
  discord.faults.fail(/threads\/active/, { status: 503, times: 4 });
  await connect();
  expect(texts()).toEqual(['go', 'stop']);
});

test('a channel that was hidden at the start is caught up once it has been heard', async () => {
  const { discord, ids, journal, connect, texts } = await setUp();
  const channel = ids.secondChannel;
  journal.channels.push(channel);
  const show = discord.faults.fail(new RegExp(channel), { status: 403, code: 50001, times: Infinity });
  await connect();
  show();
  discord.say('live', { channel });
  await expect.poll(texts).toEqual(['live']);
  journal.links.length = 0;
  discord.gateway.drop({ resume: false });
  discord.say('missed', { channel });
  await expect.poll(() => journal.links.at(-1)).toBe('live');
  expect(texts()).toEqual(['live', 'missed']);
});

test('a reply does not move a bookmark past a message that was still waiting at the close', async () => {
  const { discord, listener, post, surface, connect, texts } = await connected();
  const channel = discord.startThread('a');
  const download = Promise.withResolvers<void>();
  const message = listener.message.bind(listener);
  listener.message = (incoming) => message(incoming).then(() => download.promise);
  discord.say('slow', { channel });
  discord.say('waiting', { channel });
  await post({ text: 'progress' }, { channel });
  // Events come in order, so the post's own has come once a later one is answered.
  await discord.command('stop');
  await surface.close();
  download.resolve();
  await connect();
  expect(texts()).toEqual(['slow', 'waiting']);
});

test('a channel added while running replays no history and misses nothing', async () => {
  const { discord, ids, journal, surface, connect, texts } = await connected();
  discord.say('old', { channel: ids.secondChannel });
  discord.say('marker');
  await expect.poll(texts).toEqual(['marker']);
  const marks = journal.bookmarks.size;
  journal.channels.push(ids.secondChannel, '123456789012345678');
  await expect.poll(() => journal.bookmarks.size).toBe(marks + 1);
  await surface.close();
  discord.say('new', { channel: ids.secondChannel });
  await connect();
  expect(texts()).toEqual(['marker', 'new']);
});

test.each([
  ['is cut and resumes', (gateway) => gateway.drop(), 1],
  ['stops acknowledging', (gateway) => gateway.stopAcknowledging(), 1],
  ['is cut and cannot resume', (gateway) => gateway.drop({ resume: false }), 2],
])('when the gateway %s, the link says so and nothing is lost', async (_, breakIt, identifies) => {
  const { discord, journal } = await connected({ heartbeatMs: 500 });
  journal.order.length = 0;
  breakIt(discord.gateway);
  discord.say('go', { channel: discord.startThread('job') });
  discord.say('stop');
  await expect.poll(() => journal.order).toEqual(['down', 'catching-up', 'go', 'stop', 'live']);
  expect(discord.gateway.identifies).toBe(identifies);
});

test('an answer counts that was given in a gap while its card was still being delivered', async () => {
  const { discord, ids, journal, post } = await connected();
  discord.faults.after(/^PUT .*reactions/, async () => {
    discord.gateway.drop({ resume: false });
    discord.react(discord.posts()[0], '✅');
    await expect.poll(() => journal.links.slice(-3)).toEqual(['down', 'catching-up', 'live']);
  });
  const [ref] = await post({ text: 'Run?', choices: ['yes', 'no'] });
  await expect.poll(() => journal.answers).toEqual([[{ ref, choice: 'yes', user: ids.owner }]]);
});
