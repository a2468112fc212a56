import type { ClaimKind } from '../mismatch/claims/detect.ts';
import type { ActionName } from '../reply/actions.ts';

/** One thing that the runtime did, or would not do, for a reply. A receipt is made of these. */
export type Deed =
  | { did: 'started' | 'proposed'; jobs: string[] }
  /** `asked-to-replace`: a card is open. `unsent`: the reply was posted without them. */
  | { did: 'wrote' | 'appended' | 'read' | 'sent' | 'unsent' | 'asked-to-replace'; paths: string[] }
  | { did: 'messaged' | 'inspected' | 'cancelled' | 'proposed-patch'; ids: string[] }
  | { did: 'scheduled'; id: string; next: number; timeZone: string; recurring: boolean }
  /** `reason` is in English, as the agent is told it. */
  | { did: 'refused'; action: ActionName; reason: string }
  /** The agent answered a correction with `none`. */
  | { did: 'nothing' }
  /** The prose claims these, and nothing backs it. */
  | { did: 'unbacked'; kinds: ClaimKind[] }
  /** Its ACTIONS could not be read, even after correction, so none ran. */
  | { did: 'unreadable'; problem: string };

export const refused = (action: ActionName, reason: string): Deed => ({ did: 'refused', action, reason });

/** The deed for some files, or none if there are none. */
export const didWith = (did: Extract<Deed, { paths: string[] }>['did'], paths: string[]): Deed[] =>
  paths.length > 0 ? [{ did, paths: [...new Set(paths)] }] : [];

/** The same for agents, jobs or schedules. */
export const didTo = (did: Extract<Deed, { ids: string[] }>['did'], ids: string[]): Deed[] =>
  ids.length > 0 ? [{ did, ids }] : [];
