import type { Delivery, Incoming, Listener, Surface } from '../../src/host/ports/surface.ts';

export const MAIN = '100000000000000001';
export const OWNER = '100000000000000002';

export type Shown = Pick<Delivery, 'key' | 'channel' | 'thread' | 'message'> & { ref: string; tapped?: true };

/** A surface in memory that promises what the port does and no more: a post sent twice without warning shows twice. */
export function createChat() {
  const posts = new Map<string, Shown>();
  const said: Incoming[] = [];
  let refs = 0;
  let listener: Listener;

  const surface: Surface = {
    async deliver({ key, channel, thread, message, refs: [known], maybeSentSince }) {
      const earlier = maybeSentSince === undefined ? undefined : posts.values().find((post) => post.key === key);
      const ref = known ?? earlier?.ref ?? String(++refs);
      posts.set(ref, { key, channel, thread, ref, ...posts.get(ref), message });
      return { refs: [ref], attached: message.files };
    },
    acknowledge() {},
    typing() {},
    async close() {},
  };

  const approve = (ref: string) => listener.answered(ref, [{ choice: 'yes', user: OWNER }]);

  return {
    posts,
    said,
    surface,
    /** Hands over every message again, as a careless catch-up would, and then the answers to open cards. */
    async catchUp(next: Listener) {
      listener = next;
      await listener.link('catching-up');
      for (const message of said) await listener.message(message);
      for (const ref of listener.openCards()) if (posts.get(ref)?.tapped) await approve(ref);
      await listener.link('live');
    },
    say(text: string, channel = MAIN) {
      const user = { id: OWNER, name: 'Owner' };
      const message = { ref: String(++refs), channel, user, text, at: 0, forwarded: [], files: [], skipped: [] };
      said.push(message);
      return listener.message(message);
    },
    /** Taps ✅ on the oldest open card that has this text. */
    tap(text: string) {
      const card = posts.values().find(({ message }) => message.choices.length > 0 && message.text.includes(text));
      if (!card)
        throw new Error(
          `No open card has "${text}": ${[...posts.values()].map((post) => post.message.text).join('\n')}`,
        );
      card.tapped = true;
      return approve(card.ref);
    },
    /** Any input makes the rules look at the clock. */
    nudge: () => listener.link('live'),
  };
}
