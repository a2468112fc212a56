import type { Decision } from '../decision.ts';
import type { Whence } from '../input.ts';
import { roomAt } from '../post/room.ts';

/** A context starts afresh after this many of its turns needed a correction. */
const CORRECTED_TURNS = 2;

/** Starts a context afresh once it is long, or has needed too many corrections. */
export function rotateIfDue(d: Decision, key: string, contextTokens: number): void {
  const conversation = d.state.conversations.get(key);
  if (contextTokens >= d.state.settings.limits.contextTokens || (conversation?.corrected ?? 0) >= CORRECTED_TURNS) {
    d.record({ type: 'conversation.rotated', conversation: key });
  }
}

/** `/new`: the agents in a room forget what was said there. Their memory, jobs and schedules stay. */
export function renew(d: Decision, whence: Whence): void {
  const room = roomAt(d.state, whence);
  for (const [conversation, each] of d.state.conversations) {
    if (each.room === room) d.record({ type: 'conversation.rotated', conversation, forget: true });
  }
}
