import { expect, test } from 'vitest';
import { createResidents } from '../../src/host/residents.ts';

const soul = { id: 'brain', backend: 'command', program: { command: 'old', ports: [] } };

function setUp() {
  const open = new Set();
  const residents = createResidents({
    open() {
      const session = { alive: () => open.has(session), close: async () => void open.delete(session) };
      open.add(session);
      return session;
    },
  });
  function turn(conversation, changes = {}) {
    const resident = residents.take(conversation, 0, { ...soul, ...changes }, 'Decide.');
    residents.rest(conversation, resident);
    return resident.session;
  }
  return { open, turn };
}

test('of many conversations, only the four that spoke last keep a CLI', () => {
  const { open, turn } = setUp();
  const sessions = Array.from({ length: 50 }, (_, thread) => turn(`thread ${thread}`));
  expect([...open]).toEqual(sessions.slice(-4));
});

test.for([
  [{ avatar: 'face.png' }, true],
  [{ model: 'opus' }, false],
  [{ program: { command: 'new', ports: [] } }, false],
])('after a soul changes by %j, its CLI is kept: %s', ([changes, kept]) => {
  const { open, turn } = setUp();
  const before = turn('main');
  expect([turn('main', changes) === before, open.size]).toEqual([kept, 1]);
});
