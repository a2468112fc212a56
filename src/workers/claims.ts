import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rm, stat } from 'node:fs/promises';
import type { Failure } from '../core/model/outcome.ts';
import type { Progress } from '../host/ports/agents.ts';
import type { Order, Ruling } from '../host/ports/workers.ts';
import type { Link } from './link.ts';
import { holdLocks } from './locks.ts';
import type { Seat } from './seat.ts';
import { fetchParcel } from './transfer.ts';
import type { HostedClaim } from './wire.ts';
import { type WorkerPorts, work } from './work.ts';

/** The longest that a timer can wait. */
const LONGEST_MS = 2 ** 31 - 1;

/** A claim that is not done yet. */
type Live = {
  ending: AbortController;
  granted: PromiseWithResolvers<void>;
  mail?: { after: number; told: Promise<void> };
};

const aborted = (detail: string): Failure => ({ kind: 'aborted', detail });

/** The runs that a worker has taken, from the queue until the host lets it forget them. `onChange` asks for a beat. */
export async function openClaims(ports: WorkerPorts, seat: Seat, link: Link, onChange: () => void) {
  const claims = new Map((await seat.results()).map((claim) => [claim.id, claim]));
  const lives = new Map<string, Live>();
  const previous = new Map<string, Promise<unknown>>();

  function change(claim: HostedClaim, to: Partial<HostedClaim>): void {
    Object.assign(claim, to);
    onChange();
  }

  async function run(claim: HostedClaim, order: Order, live: Live): Promise<void> {
    const { signal } = live.ending;
    const source = { me: seat.id, peer: claim.host, parcel: order.run, bytes: order.bytes };
    const [folder, result] = [seat.visitOf(claim.host, order.context.key), seat.resultOf(claim)];
    const fetch = (file: string) => fetchParcel(link, source, file, signal);
    function onProgress({ steps, doing }: Progress): void {
      const last = claim.progress;
      const shown = last?.steps === steps ? last.doing : ports.redact(doing).slice(0, 500);
      claim.progress = { steps, doing: shown, signs: (last?.signs ?? 0) + 1 };
      // The start and the first step don't wait for the next beat.
      if (!last || (last.steps === 0 && steps > 0)) onChange();
    }
    change(claim, { state: 'running' });
    // A run that was given up on may still be leaving the folder that the job's next one needs.
    const turn = Promise.allSettled([previous.get(folder)]).then(() =>
      work(ports, { key: claim.id, order, folder, result, fetch, onProgress, signal }),
    );
    previous.set(folder, turn);
    await turn.finally(() => previous.get(folder) === turn && previous.delete(folder));
    await live.mail?.told;
    Object.assign(claim, { bytes: (await stat(result)).size, state: 'done' });
  }

  function steer(claim: HostedClaim, live: Live, { after, items, text }: NonNullable<Ruling['mail']>): void {
    if (after <= (live.mail?.after ?? -1)) return;
    const told = ports.agents
      .steer(claim.id, text)
      .then((taken) => change(claim, { steered: { after, items, taken } }));
    live.mail = { after, told };
  }

  async function forget(claim: HostedClaim): Promise<void> {
    claims.delete(claim.id);
    await rm(seat.resultOf(claim), { force: true });
  }

  return {
    all: () => [...claims.values()],
    forget,
    fileOf(id: string): string | undefined {
      const claim = claims.get(id);
      if (claim?.state !== 'done') return undefined;
      if (existsSync(seat.resultOf(claim))) return seat.resultOf(claim);
      // Someone has removed it. While the claim stood, the host would ask for it for ever.
      claims.delete(id);
      return undefined;
    },
    /** Claims a run, and does it if the host grants the claim. The locks come first, so a claim without them is over. */
    async take(host: string, order: Order): Promise<void> {
      const claim: HostedClaim = { host, id: randomUUID(), run: order.run, state: 'waiting' };
      const live: Live = { ending: new AbortController(), granted: Promise.withResolvers() };
      const { signal } = live.ending;
      const timeUp = () => live.ending.abort(aborted('It reached its time limit.'));
      const timer = setTimeout(timeUp, Math.min(order.ms, LONGEST_MS));
      signal.addEventListener('abort', () => live.granted.resolve());
      claims.set(claim.id, claim);
      lives.set(claim.id, live);
      let release: (() => void) | undefined;
      try {
        const locks = order.resources.flatMap(({ name, exclusive }) => (exclusive ? [`${host} ${name}`] : []));
        release = await holdLocks(claim.id, locks, signal);
        change(claim, { state: 'ready' });
        await live.granted.promise;
        if (!signal.aborted) await run(claim, order, live);
      } catch (error) {
        if (!signal.aborted) throw error;
      } finally {
        clearTimeout(timer);
        release?.();
        lives.delete(claim.id);
        if (claim.state !== 'done') claims.delete(claim.id);
        onChange();
      }
    },
    async obey(ruling: Ruling): Promise<void> {
      const [claim, live] = [claims.get(ruling.claim), lives.get(ruling.claim)];
      if (!claim) return;
      if (!live) return ruling.do === 'drop' ? forget(claim) : undefined;
      if (ruling.do !== 'run') return live.ending.abort(aborted('It was stopped.'));
      live.granted.resolve();
      if (ruling.mail && claim.progress) steer(claim, live, ruling.mail);
    },
    endAll(): void {
      for (const { ending } of lives.values()) ending.abort(aborted('Its worker was shut down.'));
    },
  };
}
