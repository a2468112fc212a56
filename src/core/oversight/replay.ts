import { tell } from '../conversation/tell.ts';
import type { Decision } from '../decision.ts';
import type { InputOf } from '../input.ts';
import { review } from '../mismatch/review.ts';
import { charge } from '../model/budget.ts';
import { noteOutcome } from '../model/outage.ts';
import { post } from '../post/outbox.ts';
import { roleOf } from '../roster.ts';
import type { State } from '../state.ts';
import type { Patch, Replay } from './oversight.ts';

/** How many of its latest failed turns are replayed for each agent. */
const REPLAYED = 5;

/** The replays that show what a patch does: each agent's latest failed turns, with the old soul and with the new. */
export function replaysFor(state: State, { id, agents }: Patch): Replay[] {
  return agents.flatMap((agent) =>
    (state.activity.get(agent) ?? [])
      .flatMap(({ raw, known }) => (known ? [{ raw, known }] : []))
      .slice(-REPLAYED)
      .flatMap((turn) =>
        (['before', 'after'] as const).map((side) => ({
          ...turn,
          id: `${id}-${turn.raw}-${side}`,
          agent,
          side,
          state: 'queued' as const,
        })),
      ),
  );
}

/** A replay passes when review would have let its reply through. None of its actions run. */
export function replayed(d: Decision, { patch: id, replay: replayId, outcome }: InputOf<'replayed'>): void {
  const replay = d.state.patches.get(id)?.replays.find((each) => each.id === replayId);
  if (replay?.state !== 'running') return;
  charge(d, replay.agent, outcome.usage);
  const held = noteOutcome(d, replay.agent, outcome);
  const speaker = roleOf(d.state.settings, replay.agent);
  const judged = outcome.ok && (review(outcome.text, speaker, replay.known, []).objection ? 'failed' : 'passed');
  settleReplay(d, id, replayId, judged || (held ? 'queued' : 'unknown'));
}

/** Moves one replay on, and reports once they have all ended. */
export function settleReplay(d: Decision, id: string, replay: string, to: Replay['state']): void {
  d.record({ type: 'replay.moved', patch: id, replay, to });
  const patch = d.state.patches.get(id);
  if (!patch || patch.replays.some(({ state }) => state === 'queued' || state === 'running')) return;
  const passed = (side: Replay['side']) =>
    patch.replays.filter((each) => each.side === side && each.state === 'passed').length;
  const [turns, before, after] = [patch.replays.length / 2, passed('before'), passed('after')];
  const unknown = patch.replays.filter(({ state }) => state === 'unknown').length;
  d.record({ type: 'patch.moved', patch: id, state: patch.state, replays: [] });
  post(d, 'main', { kind: 'replayed', patch: id, turns, before, after, unknown }, 'silent');
  const text = `${id} was approved and applied. Of ${turns} failed turns, replayed, ${before} pass with the old soul and ${after} with the patched one.`;
  // The overseer only needs a turn when the patch did not do its work.
  tell(d, patch.origin, text, after < turns && unknown === 0 ? patch.cause : undefined);
}
