import { mishap } from '../conversation/halt.ts';
import type { Decision } from '../decision.ts';
import { resumeInterrupted } from '../job/run.ts';
import { trustCredentials } from '../model/outage.ts';
import { followSettings } from '../schedule/set.ts';
import type { Settings } from '../settings.ts';

/** A reply whose files may be half written gets more tries than a model run, as asking again could write them twice. */
const LEGWORK_CRASHES = 5;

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
  for (const [key, conversation] of d.state.conversations) {
    const { run, reply, mishaps = 0 } = conversation.turn ?? {};
    if (!run && !(reply && crashed)) continue;
    if (crashed && (run || mishaps + 1 >= LEGWORK_CRASHES))
      mishap(d, conversation, 'crashes', 'Banto stopped unexpectedly while this was being answered.');
    else d.record({ type: 'turn.deferred', conversation: key, mishap: crashed });
  }
  resumeInterrupted(d);
}
