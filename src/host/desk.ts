import { render } from '../cards/render.ts';
import type { Fact } from '../core/apply.ts';
import { decide } from '../core/decide.ts';
import type { Whence } from '../core/input.ts';
import type { Post } from '../core/post/post.ts';
import type { Room } from '../core/post/room.ts';
import { CONSOLE } from '../core/settings.ts';
import type { Commands } from './commands.ts';
import type { Host } from './host.ts';
import { takeIn } from './intake.ts';
import { outbound, personaOf } from './outbound.ts';
import type { Desk, Sent } from './ports/desk.ts';

/** A room's name ends in a channel's id or a post's, and the rules take either for a channel. */
const whenceOf = (room: Room): Whence => ({
  user: CONSOLE,
  channel: room === 'main' ? undefined : room.replace(/^\w+:/, ''),
});

/** Serves a local surface. `watchers` is called with each entry's facts. */
export function createDesk(host: Host, commands: Commands, watchers: Set<(facts: Fact[]) => void>): Desk {
  const { state, now, redact } = host;
  const words = ({ notice, answer }: Post) =>
    render(notice, { lang: host.config().lang, settings: state().settings, answer });

  function read(post: Post): ReturnType<Desk['read']> {
    const { speaker, text, receipt, attachments = [] } = words(post);
    return {
      persona: personaOf(host, speaker),
      text: redact(text),
      receipt: receipt && redact(receipt),
      files: attachments.map(({ name }) => redact(name)),
    };
  }

  return {
    state,
    now,
    redact,
    lang: () => host.config().lang,
    watch(onFacts) {
      watchers.add(onFacts);
      return () => void watchers.delete(onFacts);
    },
    read,
    async file(post, index) {
      const { files } = await outbound(host, {
        text: '',
        attachments: words(post).attachments?.slice(index, index + 1),
      });
      return files[0]?.data;
    },
    avatar: (agent) => personaOf(host, agent)?.avatar,

    async say({ key, room, text, agent, replyTo: id, files = [] }) {
      const post = state().posts.get(id ?? '');
      const replied = post && read(post);
      const replyTo = post && replied && { ref: post.id, author: replied.persona?.name ?? 'Banto', text: replied.text };
      const taken = await takeIn(host, { files, skipped: [], forwarded: [] });
      await host.submit(
        { type: 'heard', ...whenceOf(room), name: CONSOLE, text, agent, replyTo, forwarded: [], ...taken },
        `console:${key}`,
      );
    },
    async answer(post, choice) {
      await host.submit({ type: 'answered', ref: post, answers: [{ choice, user: CONSOLE }] });
    },
    commands: commands.specs,
    command: ({ key, room, name, options }) => commands.run(key, whenceOf(room), name, options),
    suggest: commands.suggest,

    async send({ key, text, source, agent }) {
      const input = { type: 'sent', text, source, agent } as const;
      // A refusal must not use up the key, or the sender's next try would pass for a repeat and be lost.
      const foreseen = outcomeOf(decide(state(), input, now()));
      return foreseen.is === 'taken' ? outcomeOf(await host.submit(input, `api:${key}`)) : foreseen;
    },
  };
}

function outcomeOf(facts: Fact[]): Sent {
  if (facts.length === 0) return { is: 'repeated' };
  for (const fact of facts) {
    if (fact.type === 'post.made' && fact.post.notice.kind === 'queue-full') return { is: 'queue-full' };
    if (fact.type === 'item.queued' && fact.item.from.kind === 'api' && fact.item.cause)
      return { is: 'taken', agent: fact.to.agent, chain: fact.item.cause.chain };
  }
  return { is: 'no-such-agent' };
}
