import type { FileOrder, FileResult, FileVersion } from '../conversation/files.ts';
import type { Branch, CheckResult, MergeResult, Undone } from '../job/verdict.ts';
import type { Patch } from '../oversight/oversight.ts';
import type { Draft, Row } from '../plan/plan.ts';
import type { Survey } from '../plan/scope.ts';
import type { Address, Room } from '../post/room.ts';
import type { Occurrence } from '../schedule/schedule.ts';

/** Work for the host that calls no model and is safe to repeat: what each kind is given, and what it gives back. */
type Chores = {
  resurvey: [{ plan: string; drafts: Draft[]; shown: Row[]; always: boolean; by: string }, Survey[]];
  replace: [{ from: Address; order: FileOrder; version: FileVersion }, FileResult[]];
  undo: [{ what: string; keys: string[]; room: Room }, Undone];
  check: [{ job: string; repo: string; branch: Branch }, CheckResult];
  merge: [{ job: string; repo: string; branch: Branch; check: CheckResult }, MergeResult];
  patch: [{ patch: Patch }, { ok: true } | { ok: false; reason: string }];
  unpatch: [{ patch: string; room: Room }, { restored: string[]; skipped: string[] }];
  occurrence: [{ schedule: string; when: string; after: number }, Occurrence];
  /** Gives whether the agent's TASKS.md has anything in it. */
  tasks: [{ agent: string }, boolean];
};

export type ChoreKind = keyof Chores;
export type Chore<K extends ChoreKind = ChoreKind> = { [P in K]: { kind: P } & Chores[P][0] }[K];
export type ChoreResult<K extends ChoreKind> = Chores[K][1];

/** A chore with its result. */
export type Done<K extends ChoreKind = ChoreKind> = {
  [P in K]: { kind: P; id: string; chore: Chore<P>; result: ChoreResult<P> };
}[K];
