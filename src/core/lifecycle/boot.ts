import { mishap } from '../conversation/halt.ts';
import type { Decision } from '../decision.ts';
import { resumeInterrupted } from '../job/run.ts';
import { trustCredentials } from '../model/outage.ts';
import { followSettings } from '../schedule/set.ts';
import type { Settings } from '../settings.ts';

export function configure(d: Decision, settings: Settings): void {
  const before = d.state.settings;
  if (JSON.stringify(before) === JSON.stringify(settings)) return;
  d.record({ type: 'configured', settings });
  followSettings(d, before.timeZone !== settings.timeZone);
}

/** Nothing of the last process is left: its model runs are taken again. Every other effect is simply still owed. */
export function boot(d: Decision, settings: Settings): void {
  const crashed = d.state.link !== 'closed';
  d.record({ type: 'booted', at: d.now });
  configure(d, settings);
  trustCredentials(d);
  for (const [key, conversation] of d.state.conversations) {
    if (!conversation.turn?.run) continue;
    if (crashed)
      mishap(d, conversation, 'crashes', 'Banto stopped unexpectedly, twice, while this was being answered.');
    else d.record({ type: 'turn.deferred', conversation: key, mishap: false });
  }
  resumeInterrupted(d);
}
