import { expect, test } from 'vitest';
import { apply } from '../../../src/core/apply.ts';
import { decide } from '../../../src/core/decide.ts';
import { keyOf } from '../../../src/core/post/room.ts';
import { DAY, HOUR } from '../../../src/core/time.ts';
import { reply } from '../../support/model/answers.ts';
import { createWorld } from '../world.ts';

/** Decides an input, and dies before any effect is done. */
function decideOnly(world, input) {
  const facts = decide(world.state, input, world.now);
  world.facts.push(...facts);
  world.state = facts.reduce(apply, world.state);
}

test('a post that may have been sent counts as older than the start, even when the clock has gone back', () => {
  const world = createWorld();
  decideOnly(world, { type: 'misconfigured', detail: 'A typo' });
  world.now -= HOUR;
  decideOnly(world, { type: 'booted', settings: world.settings });
  expect(world.owed('show')[0].post.at).toBeLessThan(world.state.bootedAt);
});

test.each([
  [{ read_files: ['a.md'] }, 2],
  [{ append_files: [{ path: 'a.md', content: 'a' }] }, 20],
])('a reply whose %j keeps bringing Banto down is set aside at crash %i', (actions, crashes) => {
  const world = createWorld();
  world.say('read it');
  const { conversation, run } = world.turnOf();
  const outcome = { ok: true, text: reply('', actions), denied: [], usage: { contextTokens: 1 } };
  decideOnly(world, { type: 'replied', conversation: keyOf(conversation), agent: 'brain', run, outcome });
  const owedAfterEachCrash = Array.from({ length: crashes }, () => {
    decideOnly(world, { type: 'booted', settings: world.settings });
    return world.owed('legwork').length;
  });
  expect([owedAfterEachCrash.indexOf(0) + 1, world.notices('set-aside').length]).toEqual([crashes, 1]);
});

test('clean restarts never set a turn aside', () => {
  const world = createWorld();
  world.say('hello');
  for (let restart = 0; restart < 3; restart++) {
    world.submit({ type: 'closing' });
    world.boot();
  }
  expect([world.notices('set-aside'), world.heardBy()]).toEqual([[], expect.stringContaining('hello')]);
});

test('a second usage limit, straight after the first, gets a notice with its own time', () => {
  const world = createWorld();
  world.say('hello');
  const times = [world.now + HOUR, world.now + 3 * DAY];
  for (const resetsAt of times) {
    world.failTurn('brain', 'usage-limit', { resetsAt });
    world.pass(resetsAt - world.now);
  }
  expect(world.notices('outage').map(({ until }) => until)).toEqual(times);
});
