import { askingJobs } from '../job/find.ts';
import type { State } from '../state.ts';
import type { Waiting } from './notice.ts';
import { openCards } from './outbox.ts';
import { subjectOf } from './subject.ts';

/** Everything that is waiting for an owner's answer. */
export const waitingFor = (state: State): Waiting[] => [
  ...openCards(state).map(({ notice }) => ({ kind: notice.kind, about: subjectOf(notice) })),
  ...askingJobs(state).map(({ id }) => ({ kind: 'ask' as const, about: id })),
];
