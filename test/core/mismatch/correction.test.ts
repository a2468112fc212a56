import { expect, test } from 'vitest';
import { createWorld } from '../world.ts';

const CLAIM = "I'm spawning a subagent to research it.";
const spawn = { spawn: [{ id: 'a', prompt: 'Research' }] };
const note = { write_files: [{ path: 'n.md', content: 'x' }] };

function asked() {
  const world = createWorld();
  world.say('research it');
  world.answer('brain', CLAIM, note);
  return world;
}

test('nothing of a mismatched reply runs or is posted, and the agent is told the sentence', () => {
  const world = asked();
  expect([world.notices('said'), world.state.authored.size]).toEqual([[], 0]);
  expect(world.heardBy()).toContain(`| ${CLAIM}`);
  expect(world.heardBy('brain', true)).toContain('research it');
});

test('a correction that works runs each action once, with a silent note and no ping', () => {
  const world = asked();
  world.answer('brain', CLAIM, { ...note, ...spawn });
  expect(world.notices('said').map(({ deeds }) => deeds)).toEqual([
    [
      { did: 'wrote', paths: ['n.md'] },
      { did: 'started', jobs: ['a'] },
    ],
  ]);
  expect([world.posts('corrected').map(({ volume }) => volume), world.pings()]).toEqual([['silent'], []]);
});

test('after none, the receipt says that nothing was done', () => {
  const world = asked();
  world.answer('brain', CLAIM, { none: 'I only meant to offer' });
  expect([world.notices('said')[0].deeds, world.pings()]).toEqual([[{ did: 'nothing' }], []]);
});

test('none excuses nothing in a first reply', () => {
  const world = createWorld();
  world.say('research it');
  world.answer('brain', CLAIM, { none: 'so there' });
  expect(world.notices('said')).toEqual([]);
});

test('a second mismatch runs its valid actions, marks the prose, alerts once and wakes the overseer', () => {
  const world = asked();
  world.answer('brain', CLAIM, note);
  expect(world.notices('said')[0].deeds).toEqual([
    { did: 'wrote', paths: ['n.md'] },
    { did: 'unbacked', kinds: ['spawn'] },
  ]);
  expect(world.pings()).toEqual(['alert']);
  expect(world.heardBy('overseer')).toContain(CLAIM);
});

test('a yes on the alert asks, in a fresh context, for the missing actions only', () => {
  const world = asked();
  world.answer('brain', CLAIM, note);
  const { epoch } = world.state.conversations.get('brain@main');
  world.tap('alert');
  expect(world.turnOf().conversation.epoch).not.toBe(epoch);
  world.answer('brain', 'Here it is.', { ...spawn, append_files: [{ path: 'n.md', content: 'again' }] });
  expect(world.notices('said').at(-1).deeds).toMatchObject([
    { did: 'started' },
    { did: 'refused', action: 'append_files' },
  ]);
});

test('a no on the alert calls no model', () => {
  const world = asked();
  world.answer('brain', CLAIM);
  world.tap('alert', 'no');
  expect(world.turnOf()).toBeUndefined();
});

test('broken JSON goes back twice, and is then shown as unreadable', () => {
  const world = createWorld();
  world.say('hello');
  for (let tries = 0; tries < 3; tries++) {
    expect(world.heardBy()).toMatch(tries === 0 ? /hello/ : /not valid JSON/);
    world.raw('brain', 'Hi\n---ACTIONS---\n{oops');
  }
  expect(world.notices('said')).toMatchObject([{ text: 'Hi', deeds: [{ did: 'unreadable' }] }]);
});

test('repeated mismatches rotate the context, and a run of them wakes the overseer once, at the sweep', () => {
  const world = createWorld();
  const epochs = [];
  for (let turn = 0; turn < 4; turn++) {
    world.pass(1000);
    world.say('research it');
    epochs.push(world.turnOf().conversation.epoch);
    world.answer('brain', CLAIM);
    world.answer('brain', 'Shall I?');
  }
  expect([epochs[1] === epochs[0], epochs[2] === epochs[1], world.turnOf('overseer')]).toEqual([
    true,
    false,
    undefined,
  ]);
  world.pass(60_000);
  world.answer('overseer', 'Seen.');
  world.pass(86_400_000);
  expect([world.notices('incident').length, world.owed('turn')]).toEqual([1, []]);
});

test("a job's claim to have started a child is corrected; its file claims are left to the verdict", () => {
  const world = createWorld();
  world.spawn('a');
  world.report('a', {}, { prose: CLAIM });
  expect(world.runOf('a').mail[0].text).toContain(CLAIM);
  world.report(
    'a',
    {},
    { prose: 'I saved the report to out/report.md. I kicked off the build again, and restarted the app.' },
  );
  expect(world.ending('a')).toEqual({ as: 'verified' });
});

test('none beside another action excuses nothing', () => {
  const world = asked();
  world.answer('brain', CLAIM, { ...note, none: 'so there' });
  expect(world.pings()).toEqual(['alert']);
});

test("a yes on an alert does not vouch for a script's request", () => {
  const world = createWorld();
  world.submit({ type: 'sent', source: 'ci', text: 'research it' });
  for (let tries = 0; tries < 2; tries++) world.answer('brain', CLAIM);
  world.tap('alert');
  world.answer('brain', 'Here it is.', spawn);
  expect(world.notices('plan')[0].inventory.asks).toEqual(['relayed']);
});

test('a stop takes back a yes on an alert that is still waiting', () => {
  const world = asked();
  world.answer('brain', CLAIM);
  world.say('busy');
  world.tap('alert');
  world.say('stop');
  world.say('save a note');
  expect(world.heardBy()).not.toContain('wants it done');
});

test("a job's siblings are not the children that it says it has started", () => {
  const world = createWorld();
  world.spawn('essay', 'poem', 'index');
  world.report('essay', {}, { prose: 'I have spawned two sub-agents.' });
  expect(world.state.jobs.get('essay').objections).toMatchObject([{ kind: 'mismatch' }]);
});

test('a slip that is repeated while the overseer is busy waits for it only once', () => {
  const world = asked();
  for (let alerts = 0; alerts < 4; alerts++) {
    while (world.turnOf()) world.answer('brain', CLAIM);
    world.tap('alert');
  }
  world.answer('overseer', 'Looking.');
  expect(world.heardBy('overseer').match(/The health sweep found trouble/g)).toHaveLength(1);
});
