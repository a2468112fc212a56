import type { Scope, Target } from '../../core/plan/scope.ts';
import { containsPath, moved, outermost } from '../paths.ts';
import { type Site, underGit } from '../site.ts';

/** A job's scope as real paths. */
export type Grants = {
  /** Folders that take new files: its write folders and every shared folder. */
  folders: string[];
  /** Single files that it may write, and where each is published. */
  files: { path: string; publishAt: string }[];
  /** Files and folders that it may change or delete. */
  edits: string[];
  repo?: string;
  /** The shared folders inside `repo`, which are no part of the job's branch. */
  sharedInRepo: string[];
};

/** The real path of something named in a scope. */
export async function locate(site: Site, path: string, key?: string): Promise<{ real: string; exists: boolean }> {
  const place = await site.places.resolve(path, { literal: true });
  if (!place.ok) throw new Error(place.reason);
  if (key !== undefined && place.target.key !== key) {
    throw new Error(`${path} now leads to another place than when the job was planned. Plan the job again.`);
  }
  return place;
}

/** Resolves a scope. Inside its repository a job needs no other grant, since all of it goes to the branch. */
export async function grantsFor(site: Site, scope: Scope): Promise<Grants> {
  const repo = scope.repo && (await locate(site, scope.repo.path, scope.repo.key)).real;
  const sharedInRepo = site.shared.filter((folder) => repo && folder !== repo && containsPath(repo, folder));
  const grants: Grants = { folders: [], files: [], edits: [], sharedInRepo, ...(repo && { repo }) };
  const add = async (target: Target, edit: boolean) => {
    const { real, exists } = await locate(site, target.path, target.key);
    if (underGit(site, real)) throw new Error(`${target.path} is inside .git, where nothing is ever published.`);
    if (inRepo(grants, real)) return;
    if (edit && exists) grants.edits.push(real);
    else if (target.kind === 'folder') grants.folders.push(real);
    else {
      const publishAt = target.publishAs ? (await locate(site, target.publishAs)).real : real;
      grants.files.push({ path: real, publishAt });
    }
  };
  for (const target of scope.writes) await add(target, false);
  for (const target of scope.edits) await add(target, true);
  grants.folders.push(...site.shared.filter((folder) => !inRepo(grants, folder)));
  return grants;
}

/** Whether a place belongs to the job's clone. */
export const inRepo = ({ repo, sharedInRepo }: Grants, real: string): boolean =>
  repo !== undefined && containsPath(repo, real) && !sharedInRepo.some((folder) => containsPath(folder, real));

/** Of a stage's areas, those that mirror real folders: all but its clone, and the shared folders inside that. */
export const mirrored = (grants: Grants, areas: string[]): string[] => [
  ...areas.filter((area) => !inRepo(grants, area)),
  ...outermost(grants.sharedInRepo),
];

/** Whether the job may change or delete what is at a place. */
export const mayEdit = (grants: Grants, real: string): boolean =>
  grants.edits.some((edit) => containsPath(edit, real)) && !inRepo(grants, real);

/** Where a new file that the job puts at a place is published; `undefined` outside its scope. */
export function destination(grants: Grants, real: string): string | undefined {
  if (inRepo(grants, real)) return undefined;
  const file = grants.files.find(({ path }) => containsPath(path.normalize(), real.normalize()));
  if (file) return file.publishAt === file.path ? real : moved(real.normalize(), file.path.normalize(), file.publishAt);
  const open = grants.folders.some((folder) => containsPath(folder.normalize(), real.normalize()));
  return open || mayEdit(grants, real) ? real : undefined;
}
