import { mishap } from '../conversation/halt.ts';
import type { Decision } from '../decision.ts';
import type { InputOf } from '../input.ts';
import { stopTree } from '../job/stop.ts';
import { settleReplay } from '../oversight/replay.ts';
import { decline } from '../plan/approve.ts';
import { post } from '../post/outbox.ts';
import { keyOf } from '../post/room.ts';
import { gist } from '../text.ts';
import { lost } from '../worker/remote.ts';

/** An effect could not be done, or an input could not be decided. Whatever waited for it is ended, and people are told. */
export function faulted(d: Decision, { effect, about, detail: whole }: InputOf<'faulted'>): void {
  const detail = gist(whole, 400);
  switch (effect?.type) {
    case 'turn':
    case 'legwork': {
      const conversation = d.state.conversations.get(keyOf(effect.conversation));
      const current = effect.type === 'turn' ? conversation?.turn?.run?.id === effect.run : conversation?.turn?.reply;
      return conversation && current ? mishap(d, conversation, 'failed', detail) : undefined;
    }
    case 'run':
    case 'publish': {
      const job = effect.job.id;
      stopTree(d, job, { as: 'failed', why: 'error', detail });
      if (effect.type === 'run' && effect.job.scope.on !== undefined)
        return lost(d, { type: 'lost', job, run: effect.run.id, gone: false });
      // Some of its files may have been published, and `/undo` has to find them.
      if (effect.type === 'publish') d.record({ type: 'job.published', job, unmet: effect.job.unmet });
      return d.record({ type: 'job.ran', job, usd: 0, ms: 0, answered: true });
    }
    case 'steer':
      return d.record({ type: 'job.deafened', job: effect.job });
    case 'replay':
      return settleReplay(d, effect.patch, effect.replay.id, 'unknown');
    case 'show':
      d.record({
        type: 'post.shown',
        post: effect.post.id,
        revision: effect.post.revision,
        refs: effect.post.shown?.refs ?? [],
      });
      if (effect.post.notice.kind === 'fault') return;
      break;
    case 'chore': {
      d.record({ type: 'chore.done', id: effect.id });
      const plan = effect.chore.kind === 'resurvey' ? d.state.plans.get(effect.chore.plan) : undefined;
      if (plan) decline(d, plan, `The owner approved your plan, but its places could not be checked again: ${detail}`);
      break;
    }
    default:
  }
  post(d, 'main', { kind: 'fault', about, detail }, 'ping');
}
