import { join } from 'node:path';
import type { View } from '../../host/ports/workspace.ts';
import { inTree, type Site } from '../site.ts';
import { type Manifest, ORIGINALS } from './manifest.ts';

/** Where a clone finds its repository's objects in a sandbox that mounts. */
export const OBJECTS = join(ORIGINALS, 'objects');

const same = (path: string, writable = false) => ({ source: path, target: path, writable });

/** The folders through which a job sees the real roots, with the stand-ins in `tree` in front of them. */
export function foldersFor(
  site: Site,
  tree: string,
  { areas, bound, objects }: Pick<Manifest, 'areas' | 'bound'> & { objects: string | undefined },
): View['folders'] {
  const roots = site.roots.map((root) => same(root));
  if (!site.mounts) return [...roots, ...(objects ? [same(objects)] : []), same(tree, true)];
  return [
    ...roots.filter(({ target }) => !areas.includes(target)),
    ...site.roots.map((root) => ({ ...same(root), target: inTree(site, ORIGINALS, root) })),
    ...(objects ? [{ ...same(objects), target: OBJECTS }] : []),
    ...areas.map((area) => ({ ...same(area, true), source: inTree(site, tree, area) })),
    ...bound.map((folder) => same(folder)),
  ];
}
