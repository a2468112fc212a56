import { z } from 'zod';

/** The most entries that one action may list. */
const MOST_ENTRIES = 200;

const text = z.string().trim().min(1);
const path = text.max(1024);
const id = text.regex(
  /^[\p{L}\p{N}][\p{L}\p{N}\p{M}._-]{0,63}$/u,
  'must be at most 64 letters, digits, dots, dashes or underscores, starting with a letter or digit',
);

/** Models often give the one entry of a list bare. */
const list = <T extends z.ZodType>(entry: T) =>
  z.preprocess((value): unknown => (Array.isArray(value) ? value : [value]), z.array(entry).max(MOST_ENTRIES));

/** An entry with one field, which models often give as just its value. */
const single = <K extends string, T extends z.ZodObject<Record<K, z.ZodString>>>(key: K, entry: T) =>
  z.preprocess((value): unknown => (typeof value === 'string' ? { [key]: value } : value), entry);

const spawn = z.strictObject({
  id,
  prompt: text.describe('the whole task: the job sees nothing of this conversation'),
  soul: text.optional(),
  writes: list(path)
    .optional()
    .describe('places for NEW files; a folder ends in "/". Default: a folder named for the id'),
  edits: list(path).optional().describe('existing files or folders that it may change, move or delete'),
  scans: list(path).optional().describe('places that it will look through'),
  resources: list(text).optional().describe('names of the resources, listed below, that it needs'),
  network: z.boolean().optional().describe('opens the internet; web search works without it'),
  after: list(text).optional().describe('ids of jobs that must first end verified'),
  repo: path.optional().describe('a git repository; the work comes back as a branch for the owner to merge'),
  on: text.optional().describe('the label of another machine to run on; only its scans and edits are sent there'),
});

const file = z.strictObject({ path, content: z.string() });

/** Every action, with the description that agents read. */
export const actionSchemas = {
  spawn: list(spawn).describe(
    'Starts jobs in parallel. The runtime asks the owner when it must, and brings you the verdicts.',
  ),
  write_files: list(file).describe('Saves text. Replacing a file that you did not write asks the owner.'),
  append_files: list(file).describe(
    'Adds text to the end of a file, on a new line, after your reply. Several agents can safely add to one file.',
  ),
  read_files: list(single('path', z.strictObject({ path }))).describe(
    'Reads a file or lists a folder; the answer is your next turn.',
  ),
  send_files: list(single('path', z.strictObject({ path, caption: z.string().optional() }))).describe(
    'Attaches files to your reply.',
  ),
  message: list(z.strictObject({ to: text, text })).describe('Writes to another agent or a live job.'),
  schedule: list(
    z.strictObject({
      id,
      when: text.describe("an ISO time or a cron expression, in the owner's time zone"),
      prompt: text,
    }),
  ).describe('Gives you the prompt at that time. It is your only way to do anything later.'),
  cancel: list(single('id', z.strictObject({ id: text }))).describe('Ends a job or a schedule.'),
  outputs: list(path).describe(
    'The files that you saved or changed with your tools, not by append_files. Each is checked against the real file.',
  ),
  blocked: text.describe('Why you could not do the task.'),
  ask: text.describe('A question for the owner. You pause until it is answered.'),
  inspect: list(single('agent', z.strictObject({ agent: text }))).describe(
    "An agent's soul, raw replies, activity and mismatch rate by context size; the answer is your next turn.",
  ),
  patch_soul: list(
    z.strictObject({
      agents: list(text).describe('ids, or "all" for every Brain'),
      find: z
        .string()
        .min(1)
        .optional()
        .describe('text that stands exactly once in each soul; without it, `text` is appended'),
      text: z.string(),
      why: text,
    }),
  ).describe('Proposes a change to souls. It is applied only if the owner approves.'),
  none: text.describe('Only in answer to a correction: why you meant no action.'),
};

export type ActionName = keyof typeof actionSchemas;
export type Actions = { [A in ActionName]?: z.infer<(typeof actionSchemas)[A]> };
export type Speaker = 'brain' | 'overseer' | 'job';

/** Who may use which. */
export const ALLOWED: Record<Speaker, ActionName[]> = {
  brain: ['spawn', 'write_files', 'append_files', 'read_files', 'send_files', 'message', 'schedule', 'cancel', 'none'],
  overseer: ['inspect', 'read_files', 'message', 'patch_soul', 'cancel', 'none'],
  job: ['outputs', 'append_files', 'spawn', 'message', 'blocked', 'ask', 'none'],
};

/** A reply's actions in brief, such as `spawn×3`. */
export const declared = (actions: Actions): string[] =>
  Object.entries(actions).map(([name, value]) => (Array.isArray(value) ? `${name}×${value.length}` : name));
