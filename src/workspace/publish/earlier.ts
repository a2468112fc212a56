import { join } from 'node:path';
import type { Branch, Verdict } from '../../core/job/verdict.ts';
import { paced } from '../disk/pace.ts';
import { loadRecord } from '../disk/records.ts';
import { shelved, type Site } from '../site.ts';
import { stepsOf } from './ledger.ts';

/** A finished publication. `spare` are the folders that existed only for stages when it began. */
export type Publication = { verdict: Verdict; spare: string[] };

/** What a job has published before: its files by their place in its stage, and its branch. */
export type Earlier = {
  files: Map<string, { at: string; hash?: string; created: boolean }>;
  branch?: Pick<Branch, 'name' | 'commit'>;
};

/** Where a key's `Publication` is saved. */
export const publicationFile = (site: Site, key: string): string =>
  join(shelved(site, 'versions', key), 'verdict.json');

/** The ledger id of a step: what kind it is, and the place in the stage that it came from. */
export const stepId = (kind: 'put' | 'delete' | 'restore' | number, path: string): string => `${kind} ${path}`;

/** Reads a job's earlier publications, oldest first. */
export async function loadEarlier(site: Site, keys: string[]): Promise<Earlier> {
  const earlier: Earlier = { files: new Map() };
  const created = new Set<string>();
  for (const key of keys) {
    for await (const [id, step] of paced(await stepsOf(site, key))) {
      // A file that only came back is not the job's.
      if (id.startsWith('restore ')) continue;
      const path = id.slice(id.indexOf(' ') + 1);
      const before = earlier.files.get(path);
      if (step.op === 'delete') earlier.files.delete(path);
      else if (step.op === 'append') earlier.files.set(path, before ?? { at: step.path, created: false });
      else if (step.op === 'create' || step.op === 'replace' || (step.op === 'same' && step.hash !== '')) {
        if (step.op === 'create') created.add(step.path);
        earlier.files.set(path, { at: step.path, hash: step.hash, created: created.has(step.path) });
      }
    }
    const branch = (await loadRecord<Publication>(publicationFile(site, key)))?.verdict.branch;
    if (branch) earlier.branch = branch;
  }
  return earlier;
}
