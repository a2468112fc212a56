import type { Decision } from '../decision.ts';
import type { InputOf } from '../input.ts';
import { post } from '../post/outbox.ts';
import { lineUp } from './line.ts';

/** A person joins the line for a resource, changes how long they want it, or gives it back. */
export function hold(d: Decision, { resource, ms, user }: InputOf<'hold'>): void {
  const known = d.state.holds.get(resource);
  if (ms <= 0) return known && d.record({ type: 'hold.ended', resource });
  if (!d.state.settings.resources.some(({ name }) => name === resource)) return;
  const until = known?.until === undefined ? undefined : d.now + ms;
  d.record({
    type: 'hold.placed',
    hold: { order: d.state.serial, askedAt: d.now, ...known, resource, user, ms, until },
  });
}

/** Ends the holds that have run out, and begins those whose turn has come. Someone who had to wait is pinged. */
export function passHolds(d: Decision): void {
  for (const { resource, until = Infinity } of d.state.holds.values())
    if (d.now >= until) d.record({ type: 'hold.ended', resource });
  if (d.state.holds.size === 0) return;
  for (const next of lineUp(d.state).holds) {
    const { resource, user } = next;
    const until = d.now + next.ms;
    d.record({ type: 'hold.placed', hold: { ...next, until } });
    if (next.askedAt < d.now) post(d, 'main', { kind: 'held', resource, user, until }, 'ping', { requested: true });
  }
}
