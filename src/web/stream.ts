import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import type { Post } from '../core/post/post.ts';
import type { Desk } from '../host/ports/desk.ts';
import { whileConnected } from './http.ts';

const HEARTBEAT_MS = 15_000;

export type Event = [name: string, data: unknown];

/** JSON with every string passed through the outbound filter. */
export function filteredJson(desk: Desk, data: unknown): string {
  // A large plan says the same ids, paths and labels thousands of times, and the filter is a dozen searches.
  const filtered = new Map<string, string>();
  return JSON.stringify(data, (_key, value: unknown) => {
    if (typeof value !== 'string') return value;
    if (!filtered.has(value)) filtered.set(value, desk.redact(value));
    return filtered.get(value);
  });
}

/**
 * Serves server-sent events until the reader leaves. `news` is asked after each entry of the journal, and only as fast
 * as the reader takes them: nothing is queued for a slow one, which gets each thing as it then stands.
 */
export async function stream(response: ServerResponse, desk: Desk, news: () => Iterable<Event>): Promise<void> {
  const signal = whileConnected(response);
  let stirred = Promise.withResolvers<void>();
  const stir = () => stirred.resolve();
  const unwatch = desk.watch(stir);
  const heartbeat = setInterval(() => {
    if (!response.writableNeedDrain) response.write(': heartbeat\n\n');
    stir();
  }, HEARTBEAT_MS);
  signal.addEventListener('abort', stir);
  response.writeHead(200, { 'content-type': 'text/event-stream; charset=utf-8' }).write('retry: 1000\n\n');
  try {
    while (!signal.aborted) {
      for (const [name, data] of news()) {
        const hasRoom = response.write(`event: ${name}\ndata: ${filteredJson(desk, data)}\n\n`);
        await (hasRoom ? setImmediate(undefined, { signal }) : once(response, 'drain', { signal }));
      }
      await stirred.promise;
      stirred = Promise.withResolvers();
    }
  } finally {
    clearInterval(heartbeat);
    unwatch();
  }
}

/** The posts that are new or changed since `seen`, which holds revisions by id, and is brought up to date. */
export function* changedPosts(desk: Desk, seen: Map<string, number>): Generator<Post> {
  const { posts } = desk.state();
  for (const id of seen.keys()) if (!posts.has(id)) seen.delete(id);
  const changed = [...posts.values()].filter(({ id, revision }) => seen.get(id) !== revision);
  for (const post of changed.sort((a, b) => a.order - b.order)) {
    seen.set(post.id, post.revision);
    yield post;
  }
}
