import { once } from 'node:events';
import { createServer, get } from 'node:http';
import { createInterface } from 'node:readline';
import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { changedPosts, stream } from '../../src/web/stream.ts';

const TEXT = 'x'.repeat(2 ** 18);

/** A stream of one large post that keeps changing, and a reader that has not begun to read. */
async function setUp() {
  const posts = new Map();
  const watchers = new Set<() => void>();
  const desk = {
    state: () => ({ posts }),
    redact: (text) => text,
    watch: (watcher) => watchers.add(watcher) && (() => watchers.delete(watcher)),
  };
  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  const request = get({ host: '127.0.0.1', port: server.address().port });
  const [, response] = await once(server, 'request');
  const seen = new Map();
  stream(response, desk, () => changedPosts(desk, seen).map(({ revision }) => ['post', [revision, TEXT]])).catch(
    () => {},
  );
  const [reader] = await once(request, 'response');
  const lines: string[] = [];
  return {
    response,
    watchers,
    lines,
    leave: () => request.destroy(),
    read: () =>
      createInterface(reader)
        .on('line', (line) => lines.push(line.slice(0, 12)))
        .on('error', () => {}),
    revise: async (revision) => {
      posts.set('post-1', { id: 'post-1', order: 1, revision });
      for (const watcher of watchers) watcher();
      await setImmediate();
    },
  };
}

test('nothing piles up for a stalled reader, which later gets the post as it stands', async () => {
  const { response, revise, read, lines } = await setUp();
  for (let revision = 1; revision <= 400; revision++) await revise(revision);
  expect(response.writableNeedDrain).toBe(true);
  expect(response.writableLength).toBeLessThan(2 * TEXT.length);
  read();
  await expect.poll(() => lines).toContain('data: [400,"');
});

test('a quiet stream has heartbeats, and nothing is left of it once the reader has gone', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => vi.useRealTimers());
  const { watchers, leave, read, lines } = await setUp();
  read();
  vi.advanceTimersByTime(15_000);
  await expect.poll(() => lines).toContain(': heartbeat');
  leave();
  await expect.poll(() => watchers.size).toBe(0);
});
