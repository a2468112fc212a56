import type { Chore } from './chore/chore.ts';
import type { Accepted, Conversation, Item, Turn } from './conversation/conversation.ts';
import type { Job, JobRun } from './job/job.ts';
import type { Replay } from './oversight/oversight.ts';
import type { Post } from './post/post.ts';

/**
 * Something that the host is to do. One with a given `key` is in flight at most once,
 * and is aborted when it is no longer owed. Its result comes back as an input.
 */
export type Effect = { key: string } & (
  | { type: 'show'; post: Post; channel?: string }
  | { type: 'turn'; conversation: Conversation; turn: Turn; run: string }
  | { type: 'legwork'; conversation: Conversation; reply: Accepted }
  | { type: 'run'; job: Job; run: JobRun }
  | { type: 'steer'; job: string; run: string; mail: Item[] }
  | { type: 'publish'; job: Job; report: Accepted }
  | { type: 'replay'; patch: string; replay: Replay }
  | { type: 'chore'; id: string; chore: Chore }
  | { type: 'tick'; at: number }
);

export type EffectOf<T extends Effect['type']> = Extract<Effect, { type: T }>;
