import { basename } from 'node:path';
import type { Finding, Survey } from '../../core/plan/scope.ts';
import type { Surveyor, SurveyRequest, WorkspaceOptions } from '../../host/ports/workspace.ts';
import { inSlice } from '../disk/pace.ts';
import { memo } from '../memo.ts';
import type { Places, Resolved } from '../places.ts';
import { resolveDeclared } from './declared.ts';
import { type Common, follow } from './follow.ts';
import { findSheets } from './sheets.ts';
import { createSources } from './sources.ts';
import { findWrites } from './writes.ts';

/** How many jobs are surveyed at once. */
const BATCH = 20;

/** Finds out what jobs would touch: what they declare, and what their prompts, souls and scripts reach besides. */
export function createSurveyor(options: Pick<WorkspaceOptions, 'mentions'>, places: Places): Surveyor {
  return {
    async survey(jobs) {
      const sources = createSources(options.mentions);
      const resolved = new Map<string, Promise<Resolved>>();
      const snapshot = places.snapshot();
      const remembered: Places = {
        ...snapshot,
        resolve: (path, how) => memo(resolved, `${how?.literal}:${path}`, () => snapshot.resolve(path, how)),
      };
      const common: Common = { places: remembered, sources, located: new Map() };
      const surveys: Survey[] = [];
      for (let start = 0; start < jobs.length; start += BATCH) {
        surveys.push(...(await Promise.all(jobs.slice(start, start + BATCH).map((job) => surveyJob(job, common)))));
      }
      return surveys;
    },
  };
}

async function surveyJob(job: SurveyRequest, common: Common): Promise<Survey> {
  const { places, sources } = common;
  const declared = await inSlice(() => resolveDeclared(job, places));
  if (!declared.ok) return declared;
  const { repo, edits, scans, writes } = declared;
  const folders = [...(repo ? [repo] : []), ...edits, ...scans].flatMap(({ kind, path }) =>
    kind === 'folder' ? [path] : [],
  );
  const start = await Promise.all([
    sources.instructions('prompt', job.prompt, 1),
    sources.instructions(job.soul.file, job.soul.text, job.soul.line),
  ]);
  const { visits, unknown } = await follow(start, { ...common, folders });
  const written = await findWrites(visits, declared, places);
  const made = new Set(
    [...writes, ...written.flatMap((one) => ('target' in one ? [one.target] : []))].map(({ path }) => basename(path)),
  );
  const found: Finding[] = [
    ...written,
    ...(await findSheets(visits)),
    ...visits.flatMap(({ source: { label, notes } }): Finding[] => [
      ...notes.resources.map(({ name, line }) => ({ kind: 'resource' as const, name, at: `${label}:${line}` })),
      ...(notes.overflowed ? [{ kind: 'unknown', what: label, why: 'too-large', at: `${label}:1` } as const] : []),
    ]),
    ...unknown.filter(({ what, why }) => why !== 'missing' || !made.has(basename(what))),
  ];
  return { ...declared, found: await inSlice(() => distinct(found)) };
}

/** Each thing once, where it was first found. An edit stands for a write of the same file. */
function distinct(found: Finding[]): Finding[] {
  const kept = new Map<string, Finding>();
  for (const finding of found) {
    const key = 'target' in finding ? finding.target.key : JSON.stringify({ ...finding, at: '' });
    if (!kept.has(key) || (finding.kind === 'edit' && kept.get(key)?.kind === 'write')) kept.set(key, finding);
  }
  return [...kept.values()];
}
