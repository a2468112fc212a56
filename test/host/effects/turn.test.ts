import { expect, test } from 'vitest';
import { turn } from '../../../src/host/effects/turn.ts';
import { createResidents } from '../../../src/host/residents.ts';
import { createWorld, SETTINGS } from '../../core/world.ts';

test('typing shows while the model writes, and ends with its answer', async () => {
  const world = createWorld();
  world.say('hello');
  const typing = Promise.withResolvers<AbortSignal>();
  const answer = Promise.withResolvers();
  const host = {
    state: () => world.state,
    now: () => world.now,
    souls: { all: () => [{ ...SETTINGS.agents[0], text: 'Be brief.' }] },
    residents: createResidents({
      open: () => ({ ask: () => answer.promise, alive: () => false, close: async () => {} }),
    }),
    workspace: { memory: async () => ({ memory: '', tasks: '' }) },
    surface: { typing: (_, signal) => typing.resolve(signal) },
    raw: { write: async () => {} },
  };

  const taken = turn(host, world.turnOf(), new AbortController().signal);
  const shown = await typing.promise;
  expect(shown.aborted).toBe(false);
  answer.resolve({ ok: true, text: 'Hello.', denied: [], usage: { contextTokens: 1 } });
  await taken;
  expect(shown.aborted).toBe(true);
});
