import type { Actions } from '../../core/reply/actions.ts';
import type { Evidence } from './evidence.ts';

/** Picks the visitor's language. */
export type Translate = (en: string, ja: string) => string;

/** One reply of a scripted agent. */
export type Line = { says: string; does?: Actions };

/** What a Brain or the overseer answers when its turn holds all of `hears`, and its soul holds `knows`. */
export type Cue = Line & { hears: string[]; knows?: string };

/** One run of a scripted job. */
export type Take = Line & {
  /** Files that it writes, by path. */
  saves?: Record<string, string>;
  /** A shell command, whose real output ends its report. Its briefing is on standard input. */
  runs?: string;
  /** What it reports instead when that command fails. */
  onFailure?: Line;
  /** Its next run, once its children have ended. */
  afterChildren?: Take;
};

/** One thing that went wrong for people running agents, and how it goes under Banto. */
export type Incident = {
  title: string;
  /** What went wrong elsewhere. */
  before: string;
  /** What to notice here. */
  after: string;
  /** The job whose command and output are quoted after that. */
  exhibit?: string;
  /** What is in the workspace beforehand, by path. */
  files?: Record<string, string>;
  /** What the demo asks of the Brain, in the visitor's name. */
  request: string;
  /** The first cue that fits is taken. */
  brain: Cue[];
  overseer?: Cue[];
  jobs: Record<string, Take>;
  checks: (evidence: Evidence) => [what: string, holds: boolean][];
};

/** The runtime's words to an agent whose reply it has sent back. */
export const SENT_BACK = 'Your reply was not posted';

/** A job's id in the script, without the suffix that it gets when it is used again. */
export const partOf = (job: string): string => job.replace(/-\d+$/, '');

/** Whether any of its jobs runs a command, which takes a sandbox. */
export const needsShell = ({ jobs }: Incident): boolean =>
  Object.values(jobs).some((take) => (take.runs ?? take.afterChildren?.runs) !== undefined);

/** A line in the reply format, as the parts before and after the end of its prose. */
export const replyOf = ({ says, does = {} }: Line): [string, string] => [
  `---RESPONSE---\n${says}\n`,
  `---ACTIONS---\n${JSON.stringify(does)}\n---END---\n`,
];
