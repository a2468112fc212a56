import { expect, test } from 'vitest';
import { isOpen } from '../../../src/core/post/post.ts';
import { createWorld } from '../world.ts';

test('long posts are forgotten sooner, but never the latest or an open card', () => {
  const world = createWorld();
  world.propose('a', 'b');
  for (let turn = 0; turn < 12; turn++) {
    world.say('more');
    world.answer('brain', `${turn} ${'x'.repeat(400_000)}`);
  }
  const kept = [...world.state.posts.values()];
  const said = kept.filter(({ notice }) => notice.kind === 'said').map(({ notice }) => parseInt(notice.text));
  expect(said).toEqual([7, 8, 9, 10, 11]);
  expect(kept.filter(isOpen)).toHaveLength(1);
});
