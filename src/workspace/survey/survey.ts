import type { Surveyor, WorkspaceOptions } from '../../host/ports/workspace.ts';
import type { Places } from '../places.ts';
import { resolveDeclared } from './declared.ts';

/** Finds out what jobs would touch. */
export function createSurveyor(_options: Pick<WorkspaceOptions, 'mentions'>, places: Places): Surveyor {
  return { survey: (jobs) => Promise.all(jobs.map((job) => resolveDeclared(job, places))) };
}
