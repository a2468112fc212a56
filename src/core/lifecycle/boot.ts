import type { Accepted } from '../conversation/conversation.ts';
import { ordersOf } from '../conversation/file-actions.ts';
import { mishap } from '../conversation/halt.ts';
import type { Decision } from '../decision.ts';
import { resumeInterrupted } from '../job/resume.ts';
import { trustCredentials } from '../model/outage.ts';
import { followSettings } from '../schedule/set.ts';
import type { Settings } from '../settings.ts';
import { counted } from '../worker/remote.ts';

/**
 * At which crash a reply is set aside. Asking again could write its files twice, so one that writes is set aside
 * only when so many have come in a row that they can't be chance.
 */
const crashesFor = ({ actions }: Accepted) => (ordersOf(actions).length > 0 ? 20 : 2);

export function configure(d: Decision, settings: Settings): void {
  const before = d.state.settings;
  if (JSON.stringify(before) === JSON.stringify(settings)) return;
  d.record({ type: 'configured', settings });
  followSettings(d, before.timeZone !== settings.timeZone);
}

/** Nothing of the last process is left: its model runs are taken again. Every other effect is simply still owed. */
export function boot(d: Decision, settings: Settings): void {
  const crashed = d.state.link !== 'closed';
  // A post from before this time may have been sent. That has to hold even if the clock has been put back since.
  const at = d.state.posts.values().reduce((after, post) => (post.shown ? after : Math.max(after, post.at + 1)), d.now);
  d.record({ type: 'booted', at });
  configure(d, settings);
  trustCredentials(d);
  counted(d, { type: 'counted', workers: [] });
  for (const [key, conversation] of d.state.conversations) {
    const { run, reply, mishaps = 0 } = conversation.turn ?? {};
    if (!run && !(reply && crashed)) continue;
    if (crashed && (!reply || mishaps + 1 >= crashesFor(reply)))
      mishap(d, conversation, 'crashes', 'Banto stopped unexpectedly while this was being answered.');
    else d.record({ type: 'turn.deferred', conversation: key, mishap: crashed });
  }
  resumeInterrupted(d);
}
