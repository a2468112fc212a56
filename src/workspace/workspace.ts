import type { Workspace, WorkspaceOptions } from '../host/ports/workspace.ts';
import { enclose, receive } from './files/exchange.ts';
import { memory, read } from './files/read.ts';
import { write } from './files/write.ts';
import { prune } from './prune.ts';
import { recover } from './publish/ledger.ts';
import { publish, trespasses } from './publish/publish.ts';
import { undo } from './publish/undo.ts';
import { checkout } from './repo/clone.ts';
import { merge } from './repo/merge.ts';
import { openSite, shelved } from './site.ts';
import { release, releaseAll } from './stage/mount-points.ts';
import { stage } from './stage/stage.ts';
import { createSurveyor } from './survey/survey.ts';
import { pack, takeBack } from './travel/dispatch.ts';

/** Opens the workspace, creating its folders and settling what a crash left half done. One process may hold it. */
export async function createWorkspace(options: WorkspaceOptions): Promise<Workspace> {
  const site = await openSite(options);
  await recover(site);
  await releaseAll(site);
  const alone = async <T>(key: string, work: () => Promise<T>) => site.lock(shelved(site, 'stages', key), work);
  return {
    ...createSurveyor(site, site.places),
    stage: (request) => alone(request.key, () => stage(site, request)),
    publish: (key, claims) => alone(key, () => publish(site, key, claims)),
    trespasses: (key) => alone(key, () => trespasses(site, key)),
    pack: (key, what) => alone(key, () => pack(site, key, what)),
    takeBack: (key, run, accept) => alone(key, () => takeBack(site, key, run, accept)),
    release: (key) => release(site, key),
    undo: (keys) => undo(site, keys),
    prune: (before, keep) => prune(site, before, keep),
    write: (key, agent, orders, replaceable) => alone(key, () => write(site, key, agent, orders, replaceable)),
    read: (agent, paths) => read(site, agent, paths),
    memory: (agent) => memory(site, agent),
    enclose: (key, agent, paths) => alone(key, () => enclose(site, key, agent, paths)),
    receive: (name, bytes) => receive(site, name, bytes),
    checkout: (key, repo, commit) => alone(key, () => checkout(site, key, repo, commit)),
    merge: (repo, commit, into) => merge(site, repo, commit, into),
  };
}
