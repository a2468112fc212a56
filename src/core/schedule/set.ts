import type { Done } from '../chore/chore.ts';
import type { Cause } from '../conversation/conversation.ts';
import { type Deed, refused } from '../conversation/deed.ts';
import type { Decision } from '../decision.ts';
import type { Address } from '../post/room.ts';
import type { Actions } from '../reply/actions.ts';
import type { Occurrence, Schedule } from './schedule.ts';

const MOST_SCHEDULES = 200;

/** Runs a `schedule` action. One with the id of an earlier one of the agent's replaces it. */
export function setSchedules(
  d: Decision,
  origin: Address,
  cause: Cause,
  asked: NonNullable<Actions['schedule']>,
  occurrences: Occurrence[],
): Deed[] {
  return asked.map(({ id, when, prompt }, index) => {
    const { schedules, settings } = d.state;
    const occurrence = occurrences[index];
    if (!occurrence?.ok) return refused('schedule', `${id}: ${occurrence?.reason ?? 'its time could not be read.'}`);
    if (!schedules.has(id) && schedules.size >= MOST_SCHEDULES)
      return refused('schedule', `There can be ${MOST_SCHEDULES} schedules at most.`);
    const earlier = schedules.get(id);
    if (earlier?.purpose === 'prompt' && earlier.origin.agent !== origin.agent)
      return refused('schedule', `"${id}" is a schedule of ${earlier.origin.agent}. Choose another id.`);
    const { next, recurring } = occurrence;
    const schedule: Schedule = {
      id,
      when,
      next,
      recurring,
      blockedRuns: 0,
      purpose: 'prompt',
      prompt,
      origin,
      relayed: cause.relayed === true,
      // An agent that keeps setting its own next turn is still on the one request.
      budget: cause.by === 'owner' || recurring ? undefined : { chain: cause.chain },
    };
    d.record({ type: 'schedule.set', schedule });
    return { did: 'scheduled', id, next, recurring, timeZone: settings.timeZone };
  });
}

/** Has the host work out when a recurring schedule is next due. */
export function findNext(d: Decision, { id, when }: Schedule): void {
  d.record({ type: 'schedule.due', schedule: id });
  d.owe({ kind: 'occurrence', schedule: id, when, after: d.now });
}

export function foundNext(d: Decision, { chore, result }: Done<'occurrence'>): void {
  const { schedule } = chore;
  if (d.state.schedules.get(schedule)?.when !== chore.when) return;
  d.record(result.ok ? { type: 'schedule.due', schedule, next: result.next } : { type: 'schedule.ended', schedule });
}

/** Brings the heartbeat, the digest and every cron expression into line with new settings. */
export function followSettings(d: Decision, zoneChanged: boolean): void {
  const { heartbeat, quietHours } = d.state.settings;
  const [hour, minute] = quietHours?.to.split(':').map(Number) ?? [];
  const wanted = [
    ['heartbeat', heartbeat],
    ['digest', quietHours && `${minute} ${hour} * * *`],
  ] as const;
  for (const [purpose, when] of wanted) {
    // No agent can choose an id in brackets.
    const id = `(${purpose})`;
    if (d.state.schedules.get(id)?.when === when) continue;
    if (when === undefined) d.record({ type: 'schedule.ended', schedule: id });
    else {
      const schedule = { id, when, purpose, recurring: true, blockedRuns: 0 };
      d.record({ type: 'schedule.set', schedule });
      findNext(d, schedule);
    }
  }
  for (const schedule of zoneChanged ? d.state.schedules.values() : [])
    if (schedule.recurring && schedule.next) findNext(d, schedule);
}

/** `/retry` on a paused schedule. */
export function resumeSchedule(d: Decision, id: string): void {
  const schedule = d.state.schedules.get(id);
  if (!schedule?.paused) return;
  d.record({ type: 'schedule.judged', schedule: id, blockedRuns: 0 });
  findNext(d, schedule);
}

/** Cancels a schedule, with any run of it that is still waiting. The heartbeat and the digest follow the settings alone. */
export function unschedule(d: Decision, id: string): boolean {
  if (d.state.schedules.get(id)?.purpose !== 'prompt') return false;
  d.record({ type: 'schedule.ended', schedule: id });
  for (const [conversation, { inbox, turn }] of d.state.conversations) {
    const isWaiting = [...inbox, ...(turn?.items ?? [])].some(({ cause }) => cause?.schedule === id);
    if (isWaiting) d.record({ type: 'conversation.unscheduled', conversation, schedule: id });
  }
  return true;
}
