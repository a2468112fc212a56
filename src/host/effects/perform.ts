import { setTimeout as sleep } from 'node:timers/promises';
import type { Effect } from '../../core/effect.ts';
import type { Input } from '../../core/input.ts';
import { LONGEST_TICK } from '../../core/lifecycle/sleep.ts';
import type { Host } from '../host.ts';
import { doChore } from './chores.ts';
import { legwork } from './legwork.ts';
import { publish } from './publish.ts';
import { runRemotely } from './remote.ts';
import { run, steer } from './run.ts';
import { show } from './show.ts';
import { replay, turn } from './turn.ts';

/** Does one effect through the ports, and gives the input that reports it. */
export function perform(host: Host, effect: Effect, signal: AbortSignal): Promise<Input> {
  switch (effect.type) {
    case 'show':
      return show(host, effect);
    case 'turn':
      return turn(host, effect, signal);
    case 'legwork':
      return legwork(host, effect);
    case 'run': {
      const { on } = effect.job.scope;
      return on === undefined ? run(host, effect, signal) : runRemotely(host, effect, on, signal);
    }
    case 'steer':
      return steer(host, effect);
    case 'publish':
      return publish(host, effect);
    case 'replay':
      return replay(host, effect, signal);
    case 'chore':
      return doChore(host, effect, signal);
    case 'tick':
      return tick(effect.at - host.now(), signal);
  }
}

async function tick(ms: number, signal: AbortSignal): Promise<Input> {
  await sleep(Math.min(Math.max(ms, 1), LONGEST_TICK), undefined, { signal }).catch(() => {});
  return { type: 'tick' };
}
