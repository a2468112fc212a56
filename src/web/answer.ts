import { atCap } from '../core/model/budget.ts';
import { outageOf } from '../core/model/outage.ts';
import type { Post } from '../core/post/post.ts';
import { keyOf } from '../core/post/room.ts';
import type { Desk } from '../host/ports/desk.ts';

type Answer = { posts: Post[]; held: boolean };

/**
 * What an agent says in the turn that takes a script's message, and in those that follow at once, as when it reads a
 * file first. It stops early when the model is held until a person acts.
 */
export function awaitAnswer(desk: Desk, sent: { agent: string; chain: string }, signal: AbortSignal): Promise<Answer> {
  const { promise, resolve } = Promise.withResolvers<Answer>();
  const { agent } = sent;
  const chains = new Set([sent.chain]);
  const isOurs = ({ cause }: { cause?: { chain: string } }) => cause !== undefined && chains.has(cause.chain);
  /** The serial at which that turn was under way. What the agent said before it answers something else. */
  let since: number | undefined;

  function look(): void {
    const { conversations, posts, serial } = desk.state();
    const { turn, inbox = [] } = conversations.get(keyOf({ agent, room: 'main' })) ?? {};
    const isAnswering = turn?.items.some(isOurs);
    if (turn && isAnswering) {
      since ??= serial;
      // A turn that takes several messages goes on under the chain of one of them.
      chains.add(turn.cause.chain);
    }
    const isOwed = isAnswering || inbox.some(isOurs);
    const isHeld = outageOf(desk.state(), agent)?.cause === 'credentials' || atCap(desk.state(), desk.now());
    if (isOwed && (turn?.run || turn?.reply || !isHeld)) return;
    const said = [...posts.values()].filter(
      ({ room, order, notice }) =>
        room === 'main' && order >= (since ?? serial) && notice.kind === 'said' && notice.agent === agent,
    );
    resolve({ posts: said, held: isOwed });
  }

  const unwatch = desk.watch(look);
  signal.addEventListener('abort', () => resolve({ posts: [], held: false }));
  look();
  return promise.finally(unwatch);
}
