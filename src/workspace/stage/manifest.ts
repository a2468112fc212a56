import type { Stats } from 'node:fs';
import { join } from 'node:path';
import type { Stage } from '../../host/ports/workspace.ts';
import { loadRecord } from '../disk/records.ts';
import type { Clone } from '../repo/clone.ts';
import { shelved, type Site } from '../site.ts';
import type { Grants } from './grants.ts';

/** Where a job's sandbox shows the real roots a second time, for the links in its stage. */
export const ORIGINALS = '/run/banto';

/** What identifies a file, and changes whenever it is written. */
export type Stamp = Pick<Stats, 'ino' | 'birthtimeMs' | 'ctimeMs' | 'mode' | 'size'>;

/** The same for a file wherever it is moved and whatever is written to it, and different for any other. */
export const identityOf = ({ ino, birthtimeMs }: Stamp): string => `${ino} ${birthtimeMs}`;

/** Something that the runtime put in a stage, at the place of the real `path`. */
export type Entry = { path: string } & (
  | { kind: 'link'; to: string; editable: boolean }
  /** A copy of the real file `from`. Unless it is `editable`, a changed one is published beside that file. */
  | { kind: 'copy'; from: string; hash: string; stamp: Stamp; editable: boolean }
);

/** How a stage was made. It is written last, so a stage without one is unfinished. */
export type Manifest = {
  job: string;
  earlier: string[];
  grants: Grants;
  /** The real folders that have a private stand-in in the stage. None lies inside another. */
  areas: string[];
  /** Real folders inside the areas that are mounted back in, read-only. */
  bound: string[];
  clone?: Clone;
  repo?: Stage['repo'];
};

/** The parts of a stage's folder. The job reaches only `tree`. */
export function stageParts(site: Site, key: string) {
  const folder = shelved(site, 'stages', key);
  return {
    folder,
    tree: join(folder, 'tree'),
    manifest: join(folder, 'manifest.json'),
    entries: join(folder, 'entries.jsonl'),
  };
}

/** The manifest of a finished stage. */
export const loadManifest = (site: Site, key: string): Promise<Manifest | undefined> =>
  loadRecord<Manifest>(stageParts(site, key).manifest);
