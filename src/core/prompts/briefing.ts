import type { Item } from '../conversation/conversation.ts';
import type { Job } from '../job/job.ts';
import { type Scope, shown, type Target } from '../plan/scope.ts';
import type { State } from '../state.ts';
import { clip, gist, quote } from '../text.ts';
import { describeItems, describeTime } from './items.ts';

/** The four blocks of `protocol.md`, each with its heading. */
export type Protocol = { alongside: string; destructive: string; instructions: string; passOn: string };

/** What staging found out. `standIns` are shared folders that the job can add to only at another path. */
type Staged = {
  repo?: { branch: string; instructions?: string };
  standIns?: { path: string; at: string }[];
};

const paths = (targets: Target[]): string => targets.map(shown).join(', ');

const describeScope = ({ writes, edits, repo }: Scope): string =>
  [
    `writes ${paths(writes)}`,
    edits.length > 0 ? `edits ${paths(edits)}` : '',
    repo ? `works on a clone of ${shown(repo)}` : '',
  ]
    .filter(Boolean)
    .join('; ');

/** Every other job of its plan and every live one. Its ancestors are listed in the fourth block. */
function neighbours({ jobs, pastJobs, plans }: State, job: Job): string {
  const ended = (plans.get(job.plan)?.results ?? []).flatMap((result) => pastJobs.get(result.job) ?? []);
  const others = [
    ...ended,
    ...jobs.values().filter(({ id, phase }) => id !== job.id && phase !== 'proposed' && !job.ancestors.includes(id)),
  ];
  const lines = others.map(
    (other) =>
      `- ${other.id}${jobs.has(other.id) ? '' : ' (ended)'}: ${describeScope(other.scope)}. Its task: ${JSON.stringify(gist(other.prompt))}`,
  );
  return lines.join('\n') || 'No other job is live now. Others may start while you work.';
}

function lineage({ jobs }: State, job: Job): string {
  const lines = job.ancestors
    .flatMap((id) => jobs.get(id) ?? [])
    .map(({ id, scope }) => `- ${id}: ${describeScope(scope)}`);
  return lines.length > 0 ? `Your ancestors, the eldest first, and their scopes:\n${lines.join('\n')}` : '';
}

function yourScope({ settings }: State, { scope }: Job, { repo, standIns = [] }: Staged): string[] {
  const { writes, edits, scans, resources, network } = scope;
  const lines = [
    `New files go in: ${paths(writes)}`,
    ...writes.flatMap(({ path, publishAs }) =>
      publishAs ? [`Another job also writes ${path}. Write it as asked; yours is published as ${publishAs}.`] : [],
    ),
    edits.length > 0 ? `You may change, move or delete: ${paths(edits)}` : '',
    scans.length > 0 ? `You are to look through: ${paths(scans)}` : '',
    settings.shared.length > 0
      ? `Shared folders, where you may add files: ${settings.shared.join(', ')}. To add to a file that is there already, use the append_files action.`
      : '',
    ...standIns.map(({ path, at }) => `To add a file to ${path}, save it in ${at}.`),
    'Everything else in the workspace can be read, and not written. Existing files may show as links, which searches skip unless told to follow them (grep -R, find -L).',
    resources.length > 0 ? `You hold these resources: ${resources.join(', ')}` : '',
    network ? 'The internet is open to you.' : 'You have no network.',
    settings.sandboxed ? '' : 'You have file tools and no shell.',
    scope.repo && repo
      ? `${shown(scope.repo)} is your private clone, on the branch ${repo.branch}. Your work there comes back as that branch, committed or not.`
      : '',
  ];
  return lines.filter(Boolean).map((line) => `- ${line}`);
}

const ENDING = 'When you have finished, end with the reply format, and list every file that you saved under "outputs".';

/** A job's first message. The runtime writes it for every job at every depth, so no parent has to pass anything on. */
export function briefing(state: State, job: Job, blocks: Protocol, now: number, staged: Staged): string {
  const { repo } = staged;
  return [
    `Job: ${job.id}`,
    `# Your task\n\n${job.prompt}`,
    `# Your scope\n\nIt is ${describeTime(now, state.settings.timeZone)}. Your working directory is the workspace.\n${yourScope(state, job, staged).join('\n')}`,
    repo?.instructions ? `The repository's own notes for agents:\n${quote(clip(repo.instructions, 40_000))}` : '',
    '# Protocol',
    blocks.alongside,
    neighbours(state, job),
    blocks.destructive,
    blocks.instructions,
    blocks.passOn,
    lineage(state, job),
    ENDING,
  ]
    .filter(Boolean)
    .map((part) => part.trim())
    .join('\n\n');
}

/** What a job is told after its briefing: answers, verdicts, corrections, the owner's steering. */
export const describeMail = (job: string, mail: Item[]): string => `Job: ${job}\n\n${describeItems(mail)}\n\n${ENDING}`;
