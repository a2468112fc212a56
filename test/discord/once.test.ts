import { describe, expect, test } from 'vitest';
import { brain, connected, setUp } from './harness.ts';

const SEND = /^POST (\/channels\/\d+\/messages|\/webhooks\/.*)$/;
const same = 'x'.repeat(1500);
const thrice = [same, same, same].join('\n\n');

describe.each([
  ['the bot', undefined],
  ['an agent', brain],
])('a post by %s appears once', (_, persona) => {
  test.each([
    ['a rate limit', (faults) => faults.rateLimit(SEND, { times: 2 })],
    ['a server error', (faults) => faults.fail(SEND, { status: 503, times: 2 })],
    ['a cut connection', (faults) => faults.loseResponse(SEND, { times: 2 })],
    ['an error that hides a success', (faults) => faults.loseResponse(SEND, { status: 502, times: 2 })],
    ['a lost answer and a failing history', (faults) => [faults.loseResponse(SEND), faults.fail(/^GET .*messages$/)]],
  ])('after %s, even when its parts are alike', async (_, inject) => {
    const { discord, post } = await connected();
    const earlier = await post({ persona, text: same });
    discord.faults.after(SEND, discord.expireNonces, { times: Infinity });
    inject(discord.faults);
    const refs = await post({ persona, text: thrice });
    expect(refs).toHaveLength(3);
    expect(discord.posts().map(({ id }) => id)).toEqual([...earlier, ...refs]);
  });

  test('when the process dies between two of its parts, under pages of other talk', async () => {
    const { discord, ids, send, post, surface, connect } = await connected();
    const earlier = await post({ persona, text: same });
    const maybeSentSince = Date.now();
    let sent = 0;
    discord.faults.after(
      (request) => SEND.test(request.line) && ++sent === 2,
      () => surface.close(),
    );
    await expect(send({ persona, text: thrice }, { key: 'one' })).rejects.toThrow('closed');
    for (let n = 0; n < 220; n++) discord.say(same, { user: ids.stranger });
    discord.expireNonces();

    const refs = await (await connect()).post({ persona, text: thrice }, { key: 'one', maybeSentSince });
    expect(refs).toHaveLength(3);
    expect(discord.posts().map(({ id }) => id)).toEqual([...earlier, ...refs]);
  });
});

test('a post whose wording changed across a crash is corrected, not repeated', async () => {
  const { send, surface, connect, contents } = await connected();
  const maybeSentSince = Date.now();
  await send({ text: 'Queued' }, { key: 'one' });
  await surface.close();
  await (await connect()).post({ text: 'Running' }, { key: 'one', maybeSentSince });
  expect(contents()).toEqual(['Running']);
});

test('a card found after a crash gets its choices and thread, and the answer given meanwhile counts', async () => {
  const { discord, ids, journal, send, surface, connect } = await connected();
  const maybeSentSince = Date.now();
  await send({ text: 'Run?' }, { key: 'one', thread: 'plan' });
  await surface.close();
  const [card] = discord.posts();
  discord.react(card, '❌');

  const { post } = await connect();
  await post({ text: 'Run?', choices: ['yes', 'no'] }, { key: 'one', thread: 'plan', maybeSentSince });
  expect(discord.posts()).toEqual([card]);
  expect(discord.threads()).toHaveLength(1);
  expect(card.reactions.filter(({ user }) => user === ids.bot)).toHaveLength(2);
  await expect.poll(() => journal.answers).toEqual([[{ ref: card.id, choice: 'no', user: ids.owner }]]);
});

test('lost answers make no second webhook or thread, and a deleted webhook is replaced', async () => {
  const { discord, post, contents } = await connected();
  discord.faults.loseResponse(/^POST .*\/webhooks$/);
  discord.faults.loseResponse(/^POST .*\/threads$/);
  const [channel] = await post({ persona: brain, text: 'one' }, { thread: 'job' });
  expect([discord.webhooks().length, discord.threads().length]).toEqual([1, 1]);
  discord.deleteWebhooks();
  await post({ persona: brain, text: 'two' }, { channel });
  await post({ persona: brain, text: 'three' }, { channel });
  expect(contents(channel)).toEqual(['two', 'three']);
  expect(discord.requests.filter(({ status }) => status === 404)).toHaveLength(1);
});

test('under a rate limit a card goes before progress that was waiting', async () => {
  const { discord, post } = await connected();
  const progress = [await post({ text: 'a' }), await post({ text: 'b' })];
  const writes = /^(POST|PATCH) .*messages/;
  discord.faults.throttle(writes, { count: 1, seconds: 0.6 });
  await post({ text: 'uses up the window' });
  const from = discord.requests.length;
  const edits = progress.map((refs) => post({ text: 'progress' }, { refs, priority: 2 }));
  await discord.until(() => discord.requests.slice(from).some(({ status }) => status === 429));
  await Promise.all([...edits, post({ text: 'card' }, { priority: 0 })]);
  const passed = discord.requests.slice(from).filter(({ line, status }) => writes.test(line) && status === 200);
  expect(passed.map(({ body }) => body.content)).toEqual(['card', 'progress', 'progress']);
});

test('closing rejects a delivery that is still waiting', async () => {
  const { discord, open } = await setUp();
  discord.gateway.reachable = false;
  const { post, surface } = await open();
  const waiting = post({ text: 'never' }).catch((error) => error.message);
  await surface.close();
  expect(await waiting).toMatch('closed');
});
