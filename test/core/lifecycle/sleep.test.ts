import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../../src/core/time.ts';
import { createWorld } from '../world.ts';

function sleep(world, ms) {
  world.now += ms;
  world.submit({ type: 'woke', ms });
}

test('a job has as much time left after a sleep as it had before', () => {
  const world = createWorld();
  world.spawn('a');
  world.pass(5 * MINUTE);
  sleep(world, 8 * HOUR);
  expect(world.runOf('a').stalled).toBeUndefined();
  world.pass(54 * MINUTE);
  expect(world.running()).toEqual(['a']);
  world.pass(MINUTE);
  expect(world.ending('a')).toEqual({ as: 'failed', why: 'time' });
});

test('a turn is not given up on for a sleep', () => {
  const world = createWorld();
  world.say('hello');
  const { run } = world.turnOf();
  sleep(world, 8 * HOUR);
  expect(world.turnOf().run).toBe(run);
});

test('a silence with nothing running is not recorded', () => {
  const world = createWorld();
  const recorded = world.facts.length;
  sleep(world, 8 * HOUR);
  expect(world.facts).toHaveLength(recorded);
});
