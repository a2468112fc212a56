import type { Survey } from '../plan/scope.ts';
import type { ActionName, Actions } from '../reply/actions.ts';
import type { Occurrence } from '../schedule/schedule.ts';
import type { Enclosure, FileResult, Reading } from './files.ts';

/** The results of a reply's reading and writing, each in the order of its action's entries. */
export type Legwork = {
  files: FileResult[];
  readings: Reading[];
  enclosures: Enclosure[];
  surveys: Survey[];
  occurrences: Occurrence[];
  inspections: { soul: string; replies: ReadonlyMap<string, string> }[];
  diffs: ({ ok: true; diff: string } | { ok: false; reason: string })[];
};

export const NO_LEGWORK: Legwork = {
  files: [],
  readings: [],
  enclosures: [],
  surveys: [],
  occurrences: [],
  inspections: [],
  diffs: [],
};

/** Actions that need the host to read or write before the reply can be answered for. */
const LEGWORK: ActionName[] = [
  'spawn',
  'write_files',
  'append_files',
  'read_files',
  'send_files',
  'schedule',
  'inspect',
  'patch_soul',
];

/** Whether a reply has to wait for the host. */
export const needsLegwork = (actions: Actions): boolean => LEGWORK.some((name) => actions[name]);
