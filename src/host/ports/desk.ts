import type { Lang } from '../../cards/lang.ts';
import type { Message } from '../../cards/message.ts';
import type { Fact } from '../../core/apply.ts';
import type { Choice } from '../../core/post/choice.ts';
import type { Post } from '../../core/post/post.ts';
import type { Room } from '../../core/post/room.ts';
import type { State } from '../../core/state.ts';
import type { CommandSpec, Incoming, Outbound } from './surface.ts';

/**
 * What a local surface works with. It shows the same rooms and posts as Discord, straight from the state, so nothing
 * is delivered to it. Posts are named by their ids. A `key` makes a call safe to repeat.
 */
export type Desk = {
  state(): State;
  now(): number;
  lang(): Lang;
  /** The outbound filter. Everything taken from the state has to pass through it. */
  redact(text: string): string;
  /** Calls back after each entry of the journal, until the returned function is called. */
  watch(onFacts: (facts: Fact[]) => void): () => void;
  /** A post as it now stands, in words and filtered, with the names of its files. */
  read(post: Post): Omit<Outbound<Message>, 'files'> & { files: string[] };
  /** One of those files, filtered; absent once it has been pruned. */
  file(post: Post, index: number): Promise<Uint8Array | undefined>;
  /** An agent's picture: a public URL, or the absolute path of an image. */
  avatar(agent: string): string | undefined;

  /** The owner writes. Without `agent`, the message is routed as in Discord. */
  say(message: {
    key: string;
    room: Room;
    text: string;
    agent?: string;
    replyTo?: string;
    files?: Incoming['files'];
  }): Promise<void>;
  /** The owner answers a card. */
  answer(post: string, choice: Choice): Promise<void>;
  commands: CommandSpec[];
  command(use: { key: string; room: Room; name: string; options: Record<string, string> }): Promise<Outbound<Message>>;
  suggest(command: string, option: string, typed: string): string[];

  /** A script or an outside agent writes. It is no owner: its text is labelled with `source`, and decides nothing. */
  send(message: { key: string; text: string; source: string; agent?: string }): Promise<Sent>;
};

/** How a script's message was received. `chain` names the request that it began. */
export type Sent =
  | { is: 'taken'; agent: string; chain: string }
  /** Its key is known, so it was taken before. */
  | { is: 'repeated' }
  | { is: 'no-such-agent' | 'queue-full' };
