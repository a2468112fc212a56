import { access } from 'node:fs/promises';
import { join } from 'node:path';
import type { Survey, Target } from '../../core/plan/scope.ts';
import type { SurveyRequest } from '../../host/ports/workspace.ts';
import type { Place, Places } from '../places.ts';

type Field = 'writes' | 'edits' | 'scans' | 'repo';

/** Whether a place is a `.git` folder or lies in one, which only git may write. */
export const inGit = (target: Target): boolean => /(^|\/)\.git(\/|$)/i.test(target.path);

/** Resolves the places that a job declares, or gives every reason why they cannot be granted. */
export async function resolveDeclared(job: SurveyRequest, places: Places): Promise<Survey> {
  const faults: string[] = [];
  async function resolveAll(field: Field, paths: string[]): Promise<Target[]> {
    const targets = new Map<string, Target>();
    for (const path of paths) {
      const place = await places.resolve(path);
      const fault = place.ok ? await faultOf(field, JSON.stringify(path), place) : place.reason;
      if (fault) faults.push(`${field}: ${fault}`);
      else if (place.ok && !targets.has(place.target.key)) targets.set(place.target.key, place.target);
    }
    return [...targets.values()];
  }
  const writes = await resolveAll('writes', job.writes);
  const edits = await resolveAll('edits', job.edits);
  const scans = await resolveAll('scans', job.scans);
  const [repo] = await resolveAll('repo', job.repo === undefined ? [] : [job.repo]);
  if (faults.length > 0) return { ok: false, reason: faults.join(' ') };
  return { ok: true, writes, edits, scans, ...(repo && { repo }), found: [] };
}

async function faultOf(field: Field, path: string, place: Place): Promise<string | undefined> {
  if (field === 'scans') return undefined;
  if (inGit(place.target)) return `${path} is under .git/, which no job may write. To commit, name the "repo".`;
  if (field === 'edits' && !place.exists) return `${path} does not exist. A new file or folder belongs in "writes".`;
  if (field !== 'repo') return undefined;
  return access(join(place.real, '.git')).then(
    () => undefined,
    () => `${path} is not the root of a git repository. Name the folder that holds .git.`,
  );
}
