import type { Message, Posting } from '../../cards/message.ts';
import type { Choice } from '../../core/post/choice.ts';

export type Persona = { id: string; name: string; avatar?: string };

/** A message whose attachments have been read, and whose secrets are gone. */
export type Outbound<M extends Message = Posting> = Omit<M, 'attachments' | 'speaker'> & {
  persona?: Persona;
  /** `source` is the path that a file was read from. */
  files: { name: string; data: Uint8Array; source?: string }[];
};

export type Delivery = {
  /** The same on every try at one post, across restarts too, and no other post's. */
  key: string;
  /** A channel or thread; the main channel when absent. */
  channel?: string;
  message: Outbound;
  /** The messages that already show this post. When there are any, this is an edit. */
  refs: string[];
  /** Start a thread of this name from the post. The thread's id is then the post's first ref. */
  thread?: string;
  /** Set when an earlier process may have sent some of it: the time after which that would have been. */
  maybeSentSince?: number;
  /** Under a rate limit, lower numbers go first: cards and alerts, then talk, then progress. */
  priority: 0 | 1 | 2;
};

/** The messages that show a post, and the files which those that are new really carry. */
export type Delivered = { refs: string[]; attached: Outbound['files'] };

/** A message from an owner. */
export type Incoming = {
  ref: string;
  channel: string;
  /** The channel that holds `channel`, when that is a thread. */
  parent?: string;
  user: { id: string; name: string };
  text: string;
  /** When it was written, in epoch milliseconds. */
  at: number;
  replyTo?: { ref: string; author: string; text: string };
  /** The text of each forwarded message. Their files are among `files`. */
  forwarded: string[];
  files: { name: string; mediaType?: string; bytes: number; voice: boolean; load: () => Promise<Uint8Array> }[];
  /** Names of things in the message that can't be passed on, such as stickers and polls. */
  skipped: string[];
};

export type CommandSpec = {
  name: string;
  description: { en: string; ja: string };
  options: { name: string; description: { en: string; ja: string }; required: boolean; suggests: boolean }[];
};

export type CommandUse = {
  /** Unique to this use of the command. */
  key: string;
  name: string;
  options: Record<string, string>;
  user: string;
  channel: string;
  parent?: string;
};

/** What a surface tells and asks the runtime. Each promise resolves once the journal has it. */
export type Listener = {
  message(message: Incoming): Promise<void>;
  /** Answers given on a message by owners: one as it happens, or all that are found after a gap. */
  answered(ref: string, answers: { choice: Choice; user: string }[]): Promise<void>;
  deleted(ref: string): Promise<void>;
  /** No work starts while it is `catching-up`. */
  link(state: 'catching-up' | 'live' | 'down'): Promise<void>;
  /** A durable value by name. The name of a channel holds the ref of the last message taken from it. */
  bookmark(name: string): string | undefined;
  setBookmark(name: string, value: string): Promise<void>;
  /** The message of each open card that carries its choices: the last of its refs, in the main channel. */
  openCards(): string[];
  /** Whether the journal has this message as part of a post. */
  knows(ref: string): boolean;
  /** The channels to listen in, with their threads: the main one and each Brain's own. */
  channels(): string[];
  commands: CommandSpec[];
  command(use: CommandUse): Promise<Outbound<Message>>;
  /** At most 25 values for an option that is being typed. */
  suggest(command: string, option: string, typed: string): string[];
  /** What to tell someone who is not an owner and used a command. */
  refusal: string;
};

/** Where people meet Banto. */
export type Surface = {
  /**
   * Shows a post exactly once, or edits it. It tries until that works, and falls back to the main channel when the
   * place is gone. It gives no refs when the post can never be shown. Rejects only once the surface is closed.
   */
  deliver(delivery: Delivery): Promise<Delivered>;
  /** Marks an owner's message as heard, or as handed to a job. Best effort. */
  acknowledge(channel: string, ref: string, mark: 'heard' | 'delivered'): void;
  /** Shows that an answer is being written, until the signal aborts. Best effort. */
  typing(channel: string | undefined, signal: AbortSignal): void;
  close(): Promise<void>;
};
