import { expect, onTestFinished, test } from 'vitest';
import { hang, hold, reply } from '../../support/model/index.ts';
import { open, prepare, spawning, when } from '../story.ts';
import { answers, ask, echoes, noRetries, postsWith } from './setup.ts';

const proposes = (id) => reply(`I propose ${id}.`, { spawn: [{ id, prompt: 'Work', network: true }] });

test('what the owner does while Banto is down is handled once and in order; a first start replays nothing', async () => {
  const banto = await prepare(noRetries());
  const { discord, model } = banto;
  banto.agents.brain = when(['plan wanted', proposes('wanted')], ['plan torn', proposes('torn')], ['', echoes]);
  banto.jobs['*'] = hang;
  const thread = discord.startThread('aside');
  discord.say('ask history');
  await banto.start();
  const cards = {};
  for (const id of ['wanted', 'torn']) cards[id] = await banto.card(id, discord.say(`plan ${id}`));

  await banto.kill();
  discord.say('ask one');
  discord.say('ask two', { channel: thread });
  discord.say('ask three');
  discord.archive(thread);
  discord.react(cards.wanted, '✅');
  for (const emoji of ['✅', '❌']) discord.react(cards.torn, emoji);
  await banto.start();
  await model.waitFor(({ job }) => job === 'wanted');
  await discord.until(() => answers(banto).length === 3 && cards.torn.edits.length > 0);
  expect([answers(banto, discord.ids.channel), answers(banto, thread)]).toEqual([
    ['Re one.', 'Re three.'],
    ['Re two.'],
  ]);

  // The stop comes after a request for more work, and after a job that a yes would resume.
  await ask(banto, 'settled');
  await banto.stop();
  banto.agents.brain = when(['plan late', reply('Gladly.', { spawn: [{ id: 'late', prompt: 'Work' }] })], ['', echoes]);
  discord.say('plan late');
  discord.say('stop');
  await banto.start();
  await discord.waitFor(/stopped: `wanted`/);
  await discord.waitFor(/Gladly\.\n.*refused/);
  expect(model.requests.flatMap(({ job }) => job ?? [])).toEqual(['wanted']);
  expect(answers(banto).sort()).toEqual(['Re one.', 'Re settled.', 'Re three.', 'Re two.']);
});

test('each answer appears once through lost responses, 429s, 5xx and things that are deleted or archived', async () => {
  const banto = await open(noRetries());
  const { discord } = banto;
  const { faults } = discord;
  const sending = /^POST \/webhooks/;
  banto.agents.brain = when(['plan it', proposes('work')], ['', echoes]);
  banto.jobs['*'] = hang;
  const mishaps = {
    calm: () => {},
    lost: () => faults.loseResponse(sending),
    lost502: () => faults.loseResponse(sending, { status: 502 }),
    limited: () => faults.rateLimit(sending, { times: 3 }),
    failing: () => faults.fail(sending, { status: 503, times: 2 }),
    unhooked: () => discord.deleteWebhooks(),
  };
  for (const [word, mishap] of Object.entries(mishaps)) {
    mishap();
    expect((await ask(banto, word)).via).toBe('webhook');
  }

  const thread = discord.startThread('aside');
  faults.before(sending, () => discord.archive(thread));
  expect((await ask(banto, 'archived', thread)).channel).toBe(thread);
  faults.before(sending, () => discord.deleteThread(thread));
  expect((await ask(banto, 'nowhere', thread)).channel).toBe(discord.ids.channel);

  faults.loseResponse(/^POST \/channels\/\d+\/messages/);
  const first = await banto.card('work', discord.say('plan it'));
  discord.deleteMessage(first);
  discord.react(await banto.card('work', first), '✅');
  await banto.model.waitFor(({ job }) => job === 'work');
  expect(banto.pings()).toHaveLength(1);
  expect(answers(banto)).toEqual([...Object.keys(mishaps), 'nowhere'].map((word) => `Re ${word}.`));
});

test('under a rate limit a card goes before the job posts that were waiting', async () => {
  const banto = await open(noRetries());
  const { discord, model } = banto;
  banto.jobs['*'] = hang;
  banto.agents.brain = when(
    ['three', reply('Three.', { spawn: ['a', 'b', 'c'].map((id) => ({ id, prompt: 'Work' })) })],
    ['urgent', proposes('urgent')],
  );
  const plan = await banto.card('3 jobs', discord.say('three'));
  const botPost = new RegExp(`^POST /channels/${discord.ids.channel}/messages$`);
  const lift = discord.faults.rateLimit(botPost, { seconds: 0.5, times: Infinity });
  discord.react(plan, '✅');
  await model.waitFor(({ job }) => job);
  discord.say('urgent');
  await discord.until(() =>
    discord.requests.some(({ line, body }) => botPost.test(line) && /urgent/.test(body?.content)),
  );
  lift();
  discord.faults.throttle(botPost, { count: 1, seconds: 0.5 });

  const card = await banto.card('urgent');
  const last = await discord.waitFor('Job `c`');
  expect(card.at).toBeLessThan((await discord.waitFor('Job `b`')).at);
  expect(last.content).toContain('running');
});

test('a gateway that stops acknowledging shows in the health check, and what was said meanwhile is answered', async () => {
  const banto = await open(noRetries({ discord: { heartbeatMs: 1000, timeoutMs: 50_000 } }));
  const { discord } = banto;
  banto.agents.brain = echoes;
  await ask(banto, 'before');
  const { attempts } = discord.gateway;
  discord.gateway.stopAcknowledging();
  const answered = ask(banto, 'meanwhile');
  const health = async () => (await fetch(new URL('/health', banto.api().url))).json();
  await expect.poll(health).toMatchObject({ status: 'down' });
  await answered;
  await ask(banto, 'after');
  expect(await health()).toMatchObject({ status: 'ok', discord: 'live' });
  expect(discord.gateway.attempts).toBeGreaterThan(attempts);
  expect(answers(banto)).toEqual(['Re before.', 'Re meanwhile.', 'Re after.']);
});

test("a job that ends while Discord fails and the Brain's process is gone is reported once to each", async () => {
  const banto = await open(noRetries());
  const { discord, model } = banto;
  const ending = hold();
  banto.jobs.a = () => ending.answer;
  banto.agents.brain = when(['has ended', reply('It is done.')], ['', echoes]);
  await spawning(banto, { id: 'a' });
  await banto.kill();
  await banto.start();
  await expect.poll(() => postsWith(banto, 'attempt 2')).toHaveLength(1);

  const mend = discord.faults.fail(/^(POST|PATCH)/, { status: 503, times: Infinity });
  ending.release(reply('The price is 42.'));
  await model.waitFor(({ last }) => last.includes('has ended'));
  mend();
  await discord.waitFor('It is done.');
  await discord.waitFor('Verdict on `a`');
  await ask(banto, 'more');
  for (const text of ['It is done.', 'The price is 42.', 'Verdict on `a`'])
    expect(postsWith(banto, text)).toHaveLength(1);
  expect(banto.requestsOf('brain').filter(({ last }) => /^Verdict on job a/m.test(last))).toHaveLength(1);
});

test("restarts that have used most of the day's identifies wait before they use another", async () => {
  const banto = await open(noRetries());
  const { gateway } = banto.discord;
  await banto.kill();
  gateway.allowance.remaining = 100;
  const { child } = banto.launch();
  onTestFinished(() => void child.kill('SIGKILL'));
  await expect.poll(() => banto.output()).toContain('waits before it does again');
  expect(gateway.identifies).toBe(1);
});
