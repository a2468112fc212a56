import type { Board, Choice, CommandResult, PostView } from '../wire.ts';
import { readOut } from './dom.ts';
import { headline, store, update, updateSoon } from './store.ts';
import { words } from './words.ts';

/** Moves the proof that the link brought from the address bar into this port's own storage. */
export function keepProof(): void {
  const proof = /^#proof=(\w+)$/.exec(location.hash)?.[1];
  if (!proof) return;
  localStorage.setItem('proof', proof);
  history.replaceState(null, '', '/');
}

/** Calls the server as the owner. When that fails, it shows why and gives nothing. */
export async function ask<T>(path: string, body?: FormData | object): Promise<T | undefined> {
  try {
    const response = await fetch(`/console/${path}`, {
      headers: { 'x-banto-proof': localStorage.getItem('proof') ?? '' },
      ...(body && { method: 'POST', body: body instanceof FormData ? body : JSON.stringify(body) }),
    });
    const answer = (await response.json()) as T & { error?: string };
    if (response.ok) return answer;
    update({ problem: response.status === 401 ? words().connection.refused : answer.error });
  } catch {
    update({ problem: words().unreachable });
  }
  return undefined;
}

export function answerCard(post: string, choice: Choice): void {
  update({ problem: undefined });
  void ask('answer', { post, choice });
}

/** Runs a slash command in the open room, and shows its answer there. False when it could not be run. */
export async function runCommand(name: string, options: Record<string, string>, key: string = crypto.randomUUID()) {
  const { room } = store;
  const order = Math.max(0, ...[...store.posts.values()].map((post) => post.order)) + 0.5;
  const line = [`/${name}`, ...Object.entries(options).map((option) => option.join(':'))].join(' ');
  const result = await ask<CommandResult>('command', { key, room, name, options });
  if (result)
    update({ problem: undefined, results: [...store.results.slice(-19), { ...result, id: key, room, order, line }] });
  if (result) readOut(headline(result));
  return result !== undefined;
}

function connect(onNews: (post: PostView) => void): EventSource {
  const source = new EventSource('/console/live');
  const on = <T>(name: string, take: (data: T) => void) =>
    source.addEventListener(name, ({ data }: MessageEvent<string>) => {
      take(JSON.parse(data) as T);
      // What is there already arrives one post at a time, and is drawn in one go.
      if (store.connection !== 'opening') updateSoon();
    });
  on<Board>('board', (parts) => (store.board = { ...store.board, ...parts }));
  on<string[]>('kept', (ids) => {
    const kept = new Set(ids);
    for (const id of store.posts.keys()) if (!kept.has(id)) store.posts.delete(id);
  });
  on<PostView>('post', (post) => {
    if (store.connection !== 'opening' && !store.posts.has(post.id)) onNews(post);
    store.posts.set(post.id, post);
  });
  on('ready', () => (store.connection = 'live'));
  source.onerror = () => update({ connection: source.readyState === EventSource.CLOSED ? 'refused' : 'lost' });
  return source;
}

/**
 * Keeps the store up to date. A browser allows a server six connections, so of the tabs that are out of sight only one
 * stays connected, to count the waiting cards in its title.
 */
export function follow(onNews: (post: PostView) => void): void {
  let source = connect(onNews);
  let shown = () => {};
  function adjust(): void {
    shown();
    if (!document.hidden) {
      if (source.readyState === EventSource.CLOSED) source = connect(onNews);
      return;
    }
    void navigator.locks.request('hidden', { ifAvailable: true }, async (lock) => {
      if (!document.hidden) return;
      if (lock) await new Promise<void>((resolve) => (shown = resolve));
      else source.close();
    });
  }
  document.addEventListener('visibilitychange', adjust);
  adjust();
}
