import type { Choice } from '../core/post/choice.ts';

/** Text made for the message, or the absolute path of a file. */
export type Attachment = { name: string } & ({ text: string } | { file: string });

/** A notice as people read it, for any surface. */
export type Message = {
  /** The id of the agent whose words `text` is. Absent when the runtime speaks. */
  speaker?: string;
  /** Markdown of any length. The first line of a card is its push notification. */
  text: string;
  /** The runtime's one line under an agent's words. */
  receipt?: string;
  attachments?: Attachment[];
};

/** A message with how it is to be shown. */
export type Posting = Message & {
  /** `ping` mentions the owners; `silent` raises no notification at all. */
  volume: 'ping' | 'normal' | 'silent';
  /** The answers that an open card offers. */
  choices: Choice[];
};
