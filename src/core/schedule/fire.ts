import type { Done } from '../chore/chore.ts';
import { tell } from '../conversation/tell.ts';
import type { Decision } from '../decision.ts';
import { mayWork } from '../lifecycle/link.ts';
import { atCap, offerMore } from '../model/budget.ts';
import { post } from '../post/outbox.ts';
import type { Room } from '../post/room.ts';
import { describeTime } from '../prompts/items.ts';
import type { State } from '../state.ts';
import { quote } from '../text.ts';
import { MINUTE } from '../time.ts';
import { digest } from './digest.ts';
import type { Schedule } from './schedule.ts';
import { findNext } from './set.ts';

const LATE = 2 * MINUTE;
/** Runs that follow each other this closely count as one request, so that its turn budget ends a runaway. */
const RAPID = MINUTE / 2;

/** Whether anything that grew out of a schedule's last run is still going on. */
function isBusy(state: State, id: string): boolean {
  return (
    state.jobs.values().some(({ cause }) => cause.schedule === id) ||
    state.conversations
      .values()
      .some(({ turn, inbox }) => turn?.cause.schedule === id || inbox.some(({ cause }) => cause?.schedule === id))
  );
}

/** Runs each schedule that is due, once however many times it was missed, and never beside its own last run. */
export function fireSchedules(d: Decision): void {
  if (!mayWork(d.state, d.now)) return;
  for (const schedule of d.state.schedules.values()) {
    const { id, next, purpose } = schedule;
    if (next === undefined || d.now < next || schedule.paused) continue;
    if (isBusy(d.state, id)) {
      noteHeld(d, schedule);
      continue;
    }
    if (purpose !== 'digest' && atCap(d.state, d.now)) {
      if (purpose === 'prompt') offerMore(d);
      continue;
    }
    if (schedule.recurring) findNext(d, schedule);
    else d.record({ type: 'schedule.ended', schedule: id });

    if (schedule.purpose === 'prompt') remind(d, schedule, next);
    else if (purpose === 'digest') digest(d);
    else
      for (const { id: agent, role } of d.state.settings.agents) if (role === 'brain') d.owe({ kind: 'tasks', agent });
  }
}

/** A card that was overlooked would otherwise end a daily schedule without a word. */
function noteHeld(d: Decision, schedule: Schedule): void {
  if (schedule.purpose !== 'prompt' || schedule.held) return;
  const jobs = [...d.state.jobs.values()]
    .filter(({ cause, phase }) => cause.schedule === schedule.id && ['proposed', 'asking', 'paused'].includes(phase))
    .map(({ id }) => id);
  if (jobs.length === 0) return;
  d.record({ type: 'schedule.held', schedule: schedule.id });
  post(d, schedule.origin.room, { kind: 'schedule-held', schedule: schedule.id, jobs }, 'normal');
}

function remind(
  d: Decision,
  { id, prompt, origin, relayed, recurring, budget }: Extract<Schedule, { purpose: 'prompt' }>,
  due: number,
): void {
  const { timeZone } = d.state.settings;
  const late = d.now - due >= LATE;
  if (late) post(d, origin.room, { kind: 'late', schedule: id, due, timeZone }, 'silent');
  const when = late ? `was due at ${describeTime(due, timeZone)}, and is running late, once` : 'is due';
  const chain = budget && d.now < (budget.before ?? Infinity) ? budget.chain : d.id('chain');
  if (recurring) d.record({ type: 'schedule.fired', schedule: id, budget: { chain, before: d.now + RAPID } });
  const cause = { chain, by: 'schedule' as const, schedule: id, ...(relayed && { relayed }) };
  const how = `Your answer pings the owner${recurring ? '; if this run has nothing for them, leave RESPONSE empty' : ''}.`;
  const text = `Your schedule ${id} ${when}. ${how} Its prompt:\n${quote(prompt)}`;
  tell(d, origin, text, cause, { occasion: 'reminder' });
}

/** A heartbeat costs a turn only when TASKS.md has something in it. */
export function beat(d: Decision, { chore: { agent }, result: hasTasks }: Done<'tasks'>): void {
  if (!hasTasks) return;
  const channel = d.state.settings.agents.find(({ id }) => id === agent)?.channel;
  const room: Room = channel === undefined || channel === d.state.settings.mainChannel ? 'main' : `channel:${channel}`;
  const text =
    'Heartbeat: go through your TASKS.md and act on what is due. If there is nothing to tell the owner, leave RESPONSE empty.';
  tell(
    d,
    { agent, room },
    text,
    { chain: d.id('chain'), by: 'schedule', schedule: '(heartbeat)' },
    { occasion: 'heartbeat' },
  );
}
