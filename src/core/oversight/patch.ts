import type { Done } from '../chore/chore.ts';
import type { Cause } from '../conversation/conversation.ts';
import { type Deed, refused } from '../conversation/deed.ts';
import type { Legwork } from '../conversation/legwork.ts';
import { tell, tellNo } from '../conversation/tell.ts';
import type { Decision } from '../decision.ts';
import type { NoticeOf } from '../post/notice.ts';
import { card, post } from '../post/outbox.ts';
import type { Address } from '../post/room.ts';
import type { Actions } from '../reply/actions.ts';
import { named } from '../roster.ts';
import type { Settings } from '../settings.ts';
import { quote } from '../text.ts';
import { replaysFor } from './replay.ts';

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
  return asked.map(({ agents: names, why, ...change }, index) => {
    const drafted = diffs[index];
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
  tellNo(d, patch.origin, `The owner said no to ${patch.id}. No soul was changed.`, reason, true);
}

const close = (d: Decision, patch: string) => d.record({ type: 'patch.moved', patch, state: 'closed', replays: [] });

export function patchApplied(d: Decision, { chore: { patch }, result }: Done<'patch'>): void {
  const { id, agents, origin, cause } = patch;
  if (!result.ok) {
    close(d, id);
    post(d, 'main', { kind: 'patched', patch: id, agents, replays: 0, refused: result.reason }, 'normal');
    return tell(d, origin, `${id} was approved but no longer applies, so nothing was changed: ${result.reason}`, cause);
  }
  const replays = replaysFor(d.state, patch);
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

export function unpatched(d: Decision, { chore: { patch: id, room }, result }: Done<'unpatch'>): void {
  if (result.skipped.length === 0) close(d, id);
  post(d, room, { kind: 'unpatched', patch: id, ...result }, 'silent');
  const origin = d.state.patches.get(id)?.origin;
  if (origin && result.restored.length > 0)
    tell(d, origin, `The owner took ${id} back for: ${result.restored.join(', ')}.`);
}
