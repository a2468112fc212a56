import { checkedOutAt, commitOf, fields, type Git } from './git.ts';

const MAX_NAMES = 1000;

/** `banto/<job>`, or the first name after it that no branch has and none stands in the way of. */
export async function freeBranch(git: Git, job: string, commit?: string): Promise<string> {
  const listed = await git.run([
    'for-each-ref',
    '--format=%(refname:lstrip=2) %(objectname)%00',
    'refs/heads/banto*',
    'refs/heads/banto/',
  ]);
  const taken = new Map(fields(listed).map((line) => line.trim().toLowerCase().split(' ') as [string, string]));
  const stem = `banto${taken.has('banto') ? '-' : '/'}${job.replace(/[^\p{L}\p{N}_.-]|^\.|\.(?=\.|$|lock$)/gu, '-')}`;
  for (let n = 1; n <= MAX_NAMES; n++) {
    const name = n === 1 ? stem : `${stem}-${n}`;
    const folded = name.toLowerCase();
    if (commit !== undefined && taken.get(folded) === commit) return name;
    if (!taken.has(folded) && ![...taken.keys()].some((other) => other.startsWith(`${folded}/`))) return name;
  }
  throw new Error(`There are too many branches named after ${stem}. Delete some.`);
}

/** Points the job's branch at a commit. If someone else has made, moved or checked out that branch, it takes another. */
export async function moveBranch(
  git: Git,
  job: string,
  { branch, previous }: { branch: string; previous?: string },
  commit: string,
): Promise<string> {
  const now = await commitOf(git, `refs/heads/${branch}`);
  if (now === commit) return branch;
  const ours = now === undefined || (now === previous && !(await checkedOutAt(git, branch)));
  if (ours && (await git.ask(['update-ref', `refs/heads/${branch}`, commit, now ?? ''])).ok) return branch;
  const other = await freeBranch(git, job, commit);
  if (!(await commitOf(git, `refs/heads/${other}`))) await git.run(['update-ref', `refs/heads/${other}`, commit, '']);
  return other;
}
