import type { Effect } from '../effect.ts';
import type { State } from '../state.ts';
import type { Post } from './post.ts';
import { channelOf, headOf } from './room.ts';

/** How long a ping waits behind other posts in its room before it goes past them. */
const PATIENCE_MS = 1500;

/** Every edit, and in each room the next new post. A thread's posts wait for its head. */
export function owedPosts(state: State, now: number): { effects: Effect[]; deadlines: number[] } {
  const unshown: Post[] = [];
  const due: Post[] = [];
  for (const each of state.posts.values()) {
    if (!each.shown) unshown.push(each);
    else if (each.shown.revision < each.revision) due.push(each);
  }
  const deadlines: number[] = [];
  for (const [room, posts] of Map.groupBy(
    unshown.sort((a, b) => a.order - b.order),
    (each) => each.room,
  )) {
    const head = state.posts.get(headOf(room) ?? '');
    if (head && !head.shown) continue;
    due.push(...posts.slice(0, 1));
    const ping = posts.find(({ volume }) => volume === 'ping');
    if (!ping || ping === posts[0]) continue;
    if (now >= ping.at + PATIENCE_MS) due.push(ping);
    else deadlines.push(ping.at + PATIENCE_MS);
  }
  const effects = due.map((each): Effect => ({
    type: 'show',
    key: `show:${each.id}`,
    post: each,
    channel: channelOf(state, each.room),
  }));
  return { effects, deadlines };
}
