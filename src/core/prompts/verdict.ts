import type { Ending } from '../job/job.ts';
import type { FileVerdict, Refusal, Verdict } from '../job/verdict.ts';
import { clip, gist, quote } from '../text.ts';

const FILES = 40;
const REPORT = 12_000;

export const REFUSED_BECAUSE: Record<Refusal, string> = {
  'outside-scope': 'it is outside the places that may be written',
  git: 'nothing is written under .git/',
  'not-regular': 'it is not a regular file',
  encoding: 'the file is not UTF-8, and would be left in two encodings',
  'too-large': 'it is too large',
  unwritable: 'the place cannot be written',
};

const FAILED: Record<Extract<Ending, { as: 'failed' }>['why'], string> = {
  time: 'it ran out of time',
  budget: 'it used up its budget',
  context: 'its context grew too long',
  deadlock: 'it needed something held by a job that was waiting for it',
  worker: 'its worker was lost, and it was not run again',
  error: 'an error',
};

export function describeEnding(ending: Ending): string {
  switch (ending.as) {
    case 'verified':
      return 'verified';
    case 'unverified':
      return `NOT verified: ${ending.unmet.length > 0 ? `claims that failed: ${gist(ending.unmet.join(', '), 400)}` : 'its report did not hold up'}`;
    case 'blocked': {
      const checked = {
        alone: ' (checked again alone)',
        suspect: ' (suspect: other jobs ran beside it, and it was not checked alone)',
      };
      return `blocked${ending.checked ? checked[ending.checked] : ''}; it says: ${JSON.stringify(gist(ending.reason, 600))}`;
    }
    case 'denied':
      return `blocked: it was denied the tool ${ending.tools.join(', ')}, and produced nothing`;
    case 'failed':
      return `failed, publishing nothing more: ${FAILED[ending.why]}${ending.detail ? ` (${ending.detail})` : ''}`;
    case 'undone':
      return `${ending.partly ? 'partly ' : ''}undone by the owner afterwards`;
    case 'stopped':
      if (ending.unconfirmed) return 'told to stop, which its worker did not confirm; publishing nothing more';
      return `stopped by ${ending.by === 'owner' ? 'the owner' : 'an agent'}, publishing nothing more`;
    case 'skipped':
      return `never started, because ${ending.after} did not end verified`;
    case 'declined':
      return 'declined by the owner';
  }
}

/** A job chooses its file names, so they are kept to one line. */
const named = (path: string) => gist(path, 300);

function describeFile({ path, status, bytes, savedAs, clash, why }: FileVerdict): string {
  const notes = [
    bytes ? `${bytes} bytes` : '',
    savedAs ? `saved as ${named(savedAs)}${clash ? ', since another version was there' : ''}` : '',
    why ? REFUSED_BECAUSE[why] : '',
    status === 'kept' ? 'not deleted, since it had changed' : '',
  ].filter(Boolean);
  return `- ${status}: ${named(path)}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`;
}

export function describeVerdict({ files, counts, trespasses, trespassCount, branch }: Verdict): string {
  const more = Object.values(counts).reduce((sum, count) => sum + count, 0) - Math.min(files.length, FILES);
  const tried = trespasses.slice(0, 10).map((each) => `${each.tried} ${named(each.path)}`);
  return (
    [
      ...files.slice(0, FILES).map(describeFile),
      more > 0 ? `- and ${more} more files` : '',
      trespassCount > 0
        ? `- It tried to touch ${trespassCount} files that were not its own, which are unharmed: ${tried.join(', ')}`
        : '',
      branch
        ? `- Branch ${branch.name} has ${branch.changeCount} changed files. It is not merged until the owner approves.`
        : '',
    ]
      .filter(Boolean)
      .join('\n') || '- No files.'
  );
}

/** For whoever spawned a job: the verdict as fact, and the prose as a claim. */
export function describeResult(job: string, ending: Ending, result?: { verdict: Verdict; prose: string }): string {
  return [
    `Verdict on job ${job}, checked by the runtime: ${describeEnding(ending)}`,
    ...(result ? [describeVerdict(result.verdict)] : []),
    ...(result?.prose ? [`Its own report, which is a claim:\n${quote(clip(result.prose, REPORT))}`] : []),
  ].join('\n');
}
