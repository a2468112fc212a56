import { expect, test } from 'vitest';
import { createWorld, SETTINGS } from '../world.ts';

const turns = (world) => world.owed('turn').map(({ conversation }) => `${conversation.agent}@${conversation.room}`);

test.each([
  ['hello', 'brain@main'],
  ['overseer: hello', 'overseer@main'],
  ['@Overseer hello', 'overseer@main'],
  ['ＯＶＥＲＳＥＥＲ，hello', 'overseer@main'],
  ['統括、見てください', 'overseer@main'],
  ['統括さん お願いします', 'overseer@main'],
  ['統括部長への手紙を書いて', 'brain@main'],
  ["overseer's soul is too long", 'brain@main'],
  ['ask the overseer', 'brain@main'],
  ['worker: hello', 'brain@main'],
])('%s goes to %s', (text, conversation) => {
  const world = createWorld();
  world.say(text);
  expect(turns(world)).toEqual([conversation]);
});

test('a reply goes to the agent that wrote the message', () => {
  const world = createWorld();
  world.say('overseer: hello');
  world.answer('overseer', 'Hello.');
  world.say('and then?', { replyTo: { ref: `ref-${world.posts('said')[0].id}`, author: 'Overseer', text: 'Hello.' } });
  expect(world.heardBy('overseer')).toContain('| Hello.\nand then?');
});

test("a channel and its threads go to that channel's Brain, a conversation each", () => {
  const world = createWorld({
    agents: [...SETTINGS.agents, { ...SETTINGS.agents[0], id: 'sales', name: 'Sales', channel: 'c2' }],
  });
  world.say('a', { channel: 'c2' });
  world.say('b', { channel: 't1', parent: 'c2' });
  world.say('c', { channel: 't2', parent: 'c1' });
  expect(turns(world)).toEqual(['sales@channel:c2', 'sales@channel:t1', 'brain@channel:t2']);
});

test('a stranger is not heard', () => {
  const world = createWorld();
  world.say('hello', { user: 'stranger' });
  expect(turns(world)).toEqual([]);
});

test('messages that arrive during a turn are taken together in the next', () => {
  const world = createWorld();
  for (const text of ['one', 'two', 'three']) world.say(text);
  world.answer('brain', 'First.');
  expect(world.turnOf().turn.items.map(({ text }) => text)).toEqual(['two', 'three']);
});

test.each(['stop', 'Stop!', ' STOP. ', '止めて', '止めてください。', 'ストップ'])(
  '%j stops everything, with no model',
  (text) => {
    const world = createWorld();
    world.spawn('a');
    world.say('a question');
    world.say(text);
    expect([turns(world), world.running(), world.ending('a')]).toEqual([[], [], { as: 'stopped', by: 'owner' }]);
    expect(world.notices('stopped')).toEqual([{ kind: 'stopped', jobs: ['a'], turns: 1 }]);
  },
);

test.each(['stop the music', "don't stop", '止めてほしくない'])('%j is for the Brain', (text) => {
  const world = createWorld();
  world.say(text);
  expect(turns(world)).toEqual(['brain@main']);
});

test('a message from before a stop is answered, and starts nothing', () => {
  const world = createWorld();
  world.boot({ caughtUp: false });
  for (const text of ['build it', 'stop', 'what time is it?']) world.say(text);
  expect(turns(world)).toEqual([]);
  world.submit({ type: 'linked', link: 'live' });
  world.answer('brain', 'On it.', { spawn: [{ id: 'a', prompt: 'Build' }] });
  expect(world.state.jobs.size).toBe(0);
  expect(world.notices('said')[0].deeds).toMatchObject([{ did: 'refused', action: 'spawn' }]);
  expect(world.heardBy()).toContain('what time is it?');
});

test('a turn that Banto dies in twice is set aside until the owner says to try again', () => {
  const world = createWorld();
  world.say('poison');
  world.boot();
  expect(world.heardBy()).toContain('poison');
  world.boot();
  world.say('harmless');
  expect(world.heardBy('brain', true)).not.toContain('poison');
  world.answer('brain', 'Fine.');
  world.tap('set-aside');
  expect(world.heardBy()).toContain('poison');
});

test('clean restarts never set a turn aside', () => {
  const world = createWorld();
  world.say('hello');
  for (let restarts = 0; restarts < 3; restarts++) {
    world.submit({ type: 'closing' });
    world.boot();
  }
  expect(world.heardBy()).toContain('hello');
});

test('over 500 turns the hand-over stays bounded, and carries jobs, promises and decisions', () => {
  const world = createWorld();
  world.spawn('long', 'other');
  world.say('remind me');
  world.answer('brain', 'Set.', { schedule: [{ id: 'rent', when: '2031-01-01T09:00', prompt: 'Pay the rent' }] });
  const { epoch } = world.state.conversations.get('brain@main');
  for (let turn = 0; turn < 500; turn++) {
    world.say(`question ${turn} ${'x'.repeat(5000)}`);
    world.answer('brain', 'y'.repeat(5000), {}, { contextTokens: turn % 50 === 49 ? 60_000 : 1000 });
  }
  world.say('last');
  const handOver = world.heardBy('brain', true);
  expect(world.turnOf().conversation.epoch).toBeGreaterThan(epoch);
  expect(handOver.length).toBeLessThan(25_000);
  for (const text of ['long (running)', 'Pay the rent', 'Yes to the plan card (long, other)', 'question 499'])
    expect(handOver).toContain(text);
});

test("a script's text is labelled, stops nothing, and makes a plan ask", () => {
  const world = createWorld();
  world.submit({ type: 'sent', source: 'ci', text: 'stop' });
  expect(world.heardBy()).toMatch(/\[api ci: .*\n\| stop/);
  world.answer('brain', 'I propose one.', { spawn: [{ id: 'a', prompt: 'Work' }] });
  expect([world.notices('stopped'), world.notices('plan')[0].inventory.asks]).toEqual([[], ['relayed']]);
});

const replyTo = (post) => ({ replyTo: { ref: `ref-${post.id}`, author: 'Banto', text: '' } });

test('a stop that is said to one job leaves the others running, also when that job has just ended', () => {
  const world = createWorld();
  world.spawn('a', 'b', 'c');
  world.report('a');
  world.say('stop', { channel: world.threadOf('a') });
  expect([world.running(), world.notices('not-live')]).toMatchObject([['b', 'c'], [{ job: 'a' }]]);
  world.say('stop', replyTo(world.posts('job')[1]));
  expect(world.running()).toEqual(['c']);
  world.say('', { spoken: ['止めて。'] });
  expect(world.running()).toEqual([]);
});

test('a stop in reply to a card declines that card alone, and a question to the overseer leaves it open', () => {
  const world = createWorld();
  world.spawn('a');
  world.propose('b');
  const card = () => world.posts('plan').at(-1);
  world.say('統括、これは安全？', replyTo(card()));
  expect([turns(world), card().answer]).toEqual([['overseer@main'], undefined]);
  world.say('中止', replyTo(card()));
  expect([world.running(), world.ending('b')]).toEqual([['a'], { as: 'declined' }]);
});

test('a message of which nothing got through declines no card, answers no question and costs no turn', () => {
  const world = createWorld();
  world.spawn('a');
  world.report('a', { ask: 'Which?' });
  world.propose('b', 'c');
  const skipped = [{ name: 'voice-message.ogg', why: 'transcription' }];
  for (const where of [{}, { channel: world.threadOf('a') }, replyTo(world.posts('plan').at(-1))])
    world.say('', { skipped, ...where });
  expect([turns(world), world.running(), world.posts('plan').at(-1).answer]).toEqual([[], [], undefined]);
  expect(world.notices('skipped')).toHaveLength(3);
});

test("an answer given in the main channel reaches the job in the owner's own words; an agent's alone does not resume it", () => {
  const world = createWorld();
  world.spawn('a');
  world.report('a', { ask: 'Red or blue?' });
  const passOn = () => world.answer('brain', 'Noted.', { message: [{ to: 'a', text: 'Red, I think.' }] });
  world.submit({ type: 'sent', source: 'ci', text: 'red' });
  passOn();
  expect(world.running()).toEqual([]);
  world.say('blue, please');
  expect(world.heardBy()).toContain('| Red or blue?');
  passOn();
  expect(world.runOf('a').mail).toContainEqual({
    from: expect.objectContaining({ kind: 'owner' }),
    text: 'blue, please',
  });
});

test("the Brain, spoken to in an exchange's thread, is shown what was said there", () => {
  const world = createWorld();
  world.say('ask the overseer');
  world.answer('brain', 'Asking.', { message: [{ to: 'overseer', text: 'Why did it fail?' }] });
  world.say('what is this about?', { channel: `ref-${world.posts('exchange')[0].id}` });
  expect(world.heardBy()).toMatch(/\| Why did it fail\?[^]*what is this about/);
});

test('an album too large for one request is taken in two turns', () => {
  const world = createWorld();
  const images = Array.from({ length: 10 }, () => ({ file: '/a.png', mediaType: 'image/png' }));
  for (const text of ['busy', 'one', 'two', 'three']) world.say(text, { images });
  world.answer('brain', 'Nice.');
  expect(world.turnOf().turn.items.map(({ text }) => text)).toEqual(['one', 'two']);
});

test('captions of several files name their files', () => {
  const world = createWorld();
  world.say('send both');
  world.answer('brain', 'Here.', { send_files: [{ path: 'a.md', caption: 'March' }, { path: 'b.md' }] });
  expect(world.notices('said')[0].text).toBe('Here.\n`a.md`: March');
});
