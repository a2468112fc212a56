import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import type { Visits } from '../host/ports/workers.ts';
import { digest, folderId } from './identity.ts';
import { tryLock } from './locks.ts';
import type { HostedClaim } from './wire.ts';

/** One worker's folder, which it holds alone. Results stay in it, through restarts, until the host has them. */
export type Seat = ReturnType<typeof seatAt>;

/** Takes the first free folder for a label, so that a worker that starts again finds what it left. */
export async function takeSeat(store: string, label: string, number = 1): Promise<Seat> {
  const folder = join(store, 'workers', `${label}-${number}`);
  for (const part of ['results', 'visits']) await mkdir(join(folder, part), { recursive: true, mode: 0o700 });
  const leave = tryLock(join(folder, 'lock'));
  // A folder that was copied to another machine or place is another worker's.
  return leave
    ? seatAt(folder, digest(await folderId(folder), hostname(), folder), leave)
    : takeSeat(store, label, number + 1);
}

function seatAt(folder: string, id: string, leave: () => void) {
  const [results, visits] = [join(folder, 'results'), join(folder, 'visits')];
  const resultOf = ({ host, run, id }: HostedClaim) => join(results, `${host}.${run}.${id}.tar`);
  return {
    id,
    leave,
    resultOf,
    visitOf: (host: string, context: string) => join(visits, digest(host, context).slice(0, 16)),
    /** The results that an earlier process left. */
    async results(): Promise<HostedClaim[]> {
      const claims: HostedClaim[] = [];
      for (const name of await readdir(results)) {
        const [, host, run, id] = /^([\w-]+)\.([\w-]+)\.([\w-]+)\.tar$/.exec(name) ?? [];
        if (host && run && id)
          claims.push({ host, run, id, state: 'done', bytes: (await stat(join(results, name))).size });
        else await rm(join(results, name), { force: true });
      }
      return claims;
    },
    /** Removes the contexts that were last used before a time, and gives the results that are as old. */
    async prune(before: number, claims: HostedClaim[], remove: Visits['remove']): Promise<HostedClaim[]> {
      const isOld = async (path: string) => (await stat(path)).mtimeMs < before;
      const idle = claims.every(({ state }) => state === 'done');
      for (const name of idle ? await readdir(visits) : [])
        if (await isOld(join(visits, name))) await remove(join(visits, name));
      const old: HostedClaim[] = [];
      for (const claim of claims) if (claim.state === 'done' && (await isOld(resultOf(claim)))) old.push(claim);
      return old;
    },
  };
}
