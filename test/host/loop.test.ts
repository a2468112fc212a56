import { expect, test } from 'vitest';
import { apply } from '../../src/core/apply.ts';
import { initialState } from '../../src/core/state.ts';
import { createLoop } from '../../src/host/loop.ts';
import { SETTINGS } from '../core/world.ts';

const full = () => Object.assign(new Error('No space left on device'), { code: 'ENOSPC' });

/** A loop with one post to show, whose effects are `perform`. */
async function showing(perform) {
  const seen = { facts: [], fatal: [], signals: [] };
  const journal = {
    state: initialState,
    broken: false,
    knows: () => false,
    async append({ facts }) {
      if (journal.broken) throw full();
      seen.facts.push(...facts);
      journal.state = facts.reduce(apply, journal.state);
    },
    async close() {},
  };
  const loop = createLoop({
    journal,
    async perform(effect, signal) {
      seen.signals.push(signal);
      return effect.post.notice.kind === 'fault'
        ? { type: 'shown', post: effect.post.id, revision: 0, refs: ['1'] }
        : perform();
    },
    now: () => 0,
    log: { debug() {}, info() {}, warn() {}, error() {} },
    onFatal: (error) => seen.fatal.push(error.message),
  });
  await loop.submit({ type: 'booted', settings: SETTINGS });
  await loop.submit({ type: 'misconfigured', detail: 'A typo' });
  const faults = () => seen.facts.flatMap(({ post }) => (post?.notice?.kind === 'fault' ? [post.notice.detail] : []));
  return { loop, journal, faults, ...seen };
}

test.each([
  ['whose result changes nothing', () => ({ type: 'tick' }), 'Its result changed nothing'],
  ['that fails on a file named ENOSPC', () => Promise.reject(new Error('ENOSPC.md is gone')), 'ENOSPC.md is gone'],
])('an effect %s is done once and reported, and the loop goes on', async (_, perform, detail) => {
  const { faults, signals, fatal } = await showing(perform);
  await expect.poll(faults).toEqual([detail]);
  expect([signals.length, fatal]).toEqual([2, []]);
});

test('an effect that finds the disk full ends the loop, and stays owed', async () => {
  const { faults, fatal } = await showing(() => Promise.reject(new Error('It failed', { cause: full() })));
  await expect.poll(() => fatal).toEqual(['It failed']);
  expect(faults()).toEqual([]);
});

test.each([false, true])(
  'closing aborts what is in flight and takes nothing more (journal broken: %s)',
  async (broken) => {
    const late = Promise.withResolvers();
    const { loop, journal, signals, facts } = await showing(() => late.promise);
    journal.broken = broken;
    await loop.close();
    journal.broken = false;
    const before = [...facts];
    late.resolve({ type: 'misconfigured', detail: 'A late result' });
    void loop.submit({ type: 'linked', link: 'live' });
    await loop.close();
    expect([signals[0].aborted, facts]).toEqual([true, before]);
  },
);
