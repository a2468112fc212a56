import type { Done } from '../chore/chore.ts';
import type { Cause } from '../conversation/conversation.ts';
import { type Deed, refused } from '../conversation/deed.ts';
import { byOwner, tell } from '../conversation/tell.ts';
import type { Decision } from '../decision.ts';
import type { InputOf, Legwork } from '../input.ts';
import { review } from '../mismatch/review.ts';
import { charge } from '../model/budget.ts';
import { noteOutcome } from '../model/outage.ts';
import type { NoticeOf } from '../post/notice.ts';
import { card, post } from '../post/outbox.ts';
import type { Address } from '../post/room.ts';
import type { Actions } from '../reply/actions.ts';
import { named, roleOf } from '../roster.ts';
import type { Settings } from '../settings.ts';
import type { State } from '../state.ts';
import { quote } from '../text.ts';
import type { Patch, Replay } from './oversight.ts';

/** How many of its latest failed turns are replayed for each agent. */
const REPLAYED = 5;

/** The ids of the souls that a patch names. A name that is nobody's is kept, for the draft to refuse. */
export function patched({ agents }: Settings, names: string[]): string[] {
  const brains = agents.filter(({ role }) => role === 'brain').map(({ id }) => id);
  return [...new Set(names.flatMap((name) => named(agents, name)?.id ?? (/^(all|\*)$/i.test(name) ? brains : name)))];
}

/** Runs a `patch_soul` action: a card for each change that applies. */
export function proposePatches(
  d: Decision,
  origin: Address,
  cause: Cause,
  asked: NonNullable<Actions['patch_soul']>,
  diffs: Legwork['diffs'],
): Deed[] {
  return asked.map(({ agents: names, why, ...change }, place) => {
    const drafted = diffs[place];
    if (!drafted?.ok) return refused('patch_soul', drafted?.reason ?? 'It could not be drafted.');
    const { diff } = drafted;
    const [id, agents] = [d.id('patch'), patched(d.state.settings, names)];
    d.record({
      type: 'patch.proposed',
      patch: { id, origin, cause, agents, change, why, diff, state: 'proposed', replays: [] },
    });
    card(d, { kind: 'patch', patch: id, agents, why, diff });
    return { did: 'proposed-patch', ids: [id] };
  });
}

export function answerPatch(d: Decision, notice: NoticeOf<'patch'>, yes: boolean, reason?: string): void {
  const patch = d.state.patches.get(notice.patch);
  if (!patch) return;
  if (yes) return d.owe({ kind: 'patch', patch });
  close(d, patch.id);
  const words = reason === undefined ? '' : ` Their reason:\n${quote(reason)}`;
  tell(
    d,
    patch.origin,
    `The owner said no to ${patch.id}. No soul was changed.${words}`,
    reason === undefined ? undefined : { ...byOwner(d), relayed: true },
  );
}

const close = (d: Decision, patch: string) => d.record({ type: 'patch.moved', patch, state: 'closed', replays: [] });

function failedTurns(state: State, { id, agents }: Patch): Replay[] {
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

export function patchApplied(d: Decision, { chore: { patch }, result }: Done<'patch'>): void {
  const { id, agents, origin, cause } = patch;
  if (!result.ok) {
    close(d, id);
    post(d, 'main', { kind: 'patched', patch: id, agents, replays: 0, refused: result.reason }, 'normal');
    return tell(d, origin, `${id} was approved but no longer applies, so nothing was changed: ${result.reason}`, cause);
  }
  const replays = failedTurns(d.state, patch);
  d.record({ type: 'patch.moved', patch: id, state: 'applied', replays });
  post(d, 'main', { kind: 'patched', patch: id, agents, replays: replays.length / 2 }, 'silent');
  for (const conversation of d.state.conversations.values()) {
    if (!agents.includes(conversation.agent)) continue;
    tell(
      d,
      conversation,
      `The owner approved a change to your soul (${id}), which is now in force. Why:\n${quote(patch.why)}`,
    );
  }
  if (replays.length === 0) tell(d, origin, `${id} was approved and applied. There were no failed turns to replay.`);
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

export function unpatched(d: Decision, { chore: { patch: id, room }, result }: Done<'unpatch'>): void {
  if (result.skipped.length === 0) close(d, id);
  post(d, room, { kind: 'unpatched', patch: id, ...result }, 'silent');
  const origin = d.state.patches.get(id)?.origin;
  if (origin && result.restored.length > 0)
    tell(d, origin, `The owner took ${id} back for: ${result.restored.join(', ')}.`);
}
