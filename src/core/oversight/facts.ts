import { amend, drop, put } from '../maps.ts';
import type { Facts, State } from '../state.ts';
import type { Activity, Band, Chain, Exchange, Patch, Replay } from './oversight.ts';
import type { Trouble } from './trouble.ts';

const ACTIVITY = 100;
const CHAINS = 300;
const PATCHES = 50;
const TROUBLES = 20;
const BANDS = [0, 4000, 8000, 16_000, 32_000, 64_000, 128_000];

const UNUSED: Chain = { relayTurns: 0, ownTurns: 0, paused: false };

function tallied(bands: Band[] | undefined, { contextTokens, fault }: Activity): Band[] {
  const from = BANDS.findLast((start) => start <= contextTokens);
  return (bands ?? BANDS.map((start) => ({ from: start, turns: 0, mismatches: 0 }))).map((band) =>
    band.from === from
      ? { from, turns: band.turns + 1, mismatches: band.mismatches + Number(fault?.kind === 'mismatch') }
      : band,
  );
}

const changeChain = (state: State, id: string, to: (chain: Chain) => Partial<Chain>) => {
  const chain = state.chains.get(id) ?? UNUSED;
  return { chains: put(state.chains, id, { ...chain, ...to(chain) }, CHAINS) };
};

export const oversightFacts = {
  /** Only a `first` reply counts towards the mismatch rate: a correction has been told what to mend. */
  'activity.logged': (
    state: State,
    { agent, activity, first }: { agent: string; activity: Activity; first: boolean },
  ) => ({
    activity: put(state.activity, agent, [...(state.activity.get(agent) ?? []), activity].slice(-ACTIVITY)),
    bands: first ? put(state.bands, agent, tallied(state.bands.get(agent), activity)) : state.bands,
  }),
  'exchange.opened': (state: State, { exchange }: { exchange: Exchange }) => ({
    exchanges: put(state.exchanges, exchange.id, exchange, CHAINS),
  }),
  'exchange.closed': (state: State, { exchange }: { exchange: string }) => ({
    exchanges: drop(state.exchanges, exchange),
  }),
  'chain.used': (state: State, { chain, relayed }: { chain: string; relayed: boolean }) =>
    changeChain(state, chain, ({ relayTurns, ownTurns }) =>
      relayed ? { relayTurns: relayTurns + 1 } : { ownTurns: ownTurns + 1 },
    ),
  'chain.paused': (state: State, { chain }: { chain: string }) => changeChain(state, chain, () => ({ paused: true })),
  'chain.renewed': (state: State, { chain }: { chain: string }) => ({ chains: drop(state.chains, chain) }),
  'trouble.noted': (state: State, { trouble }: { trouble: Trouble }) => ({
    troubles: [...state.troubles, trouble].slice(-TROUBLES),
  }),
  'troubles.cleared': (state: State, { incident }: Pick<State, 'incident'>) => ({
    troubles: [],
    incident: incident ?? state.incident,
  }),
  'patch.proposed': (state: State, { patch }: { patch: Patch }) => ({
    patches: put(state.patches, patch.id, patch, PATCHES),
  }),
  /** A patch becomes the newest when it is applied, as `/undo` takes the newest back. */
  'patch.moved': (state: State, { patch: id, ...change }: { patch: string } & Pick<Patch, 'state' | 'replays'>) => {
    const patch = state.patches.get(id);
    if (!patch) return {};
    const moved = { ...patch, state: change.state, replays: change.replays };
    return { patches: put(state.patches, id, moved, patch.state === 'proposed' ? PATCHES : undefined) };
  },
  'replay.moved': (state: State, { patch, replay, to }: { patch: string; replay: string; to: Replay['state'] }) => ({
    patches: amend(state.patches, patch, ({ replays }) => ({
      replays: replays.map((each) => (each.id === replay ? { ...each, state: to } : each)),
    })),
  }),
} satisfies Facts;
