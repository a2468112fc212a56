import type { Fact } from './apply.ts';
import type { ChoreKind, Done } from './chore/chore.ts';
import { answer } from './conversation/answer.ts';
import { replaced } from './conversation/file-actions.ts';
import { giveUpHungTurns } from './conversation/halt.ts';
import { heard } from './conversation/hear.ts';
import { sent } from './conversation/receive.ts';
import { renew } from './conversation/rotate.ts';
import { correctSent } from './conversation/send-files.ts';
import { replied } from './conversation/turn.ts';
import { Decision } from './decision.ts';
import type { Input, InputOf } from './input.ts';
import { retry } from './job/again.ts';
import { breakDeadlocks } from './job/deadlock.ts';
import { hold, passHolds } from './job/hold.ts';
import { checked, merged } from './job/merge.ts';
import { published } from './job/published.ts';
import { progressed, ran, steered } from './job/run.ts';
import { showJobs } from './job/status.ts';
import { finishStops, stop } from './job/stop.ts';
import { undo, undone } from './job/undo.ts';
import { watchRuns } from './job/watch.ts';
import { boot, configure } from './lifecycle/boot.ts';
import { faulted } from './lifecycle/fault.ts';
import { woke } from './lifecycle/sleep.ts';
import { admit } from './model/admit.ts';
import { closeStaleOffer } from './model/budget.ts';
import { sweep } from './oversight/health.ts';
import { patchApplied, unpatched } from './oversight/patch.ts';
import { replayed } from './oversight/replay.ts';
import { markDropped, resurveyed } from './plan/approve.ts';
import { expireGrants } from './plan/grant.ts';
import { answered, deleted, repostUnseen } from './post/cards.ts';
import { post } from './post/outbox.ts';
import { roomAt } from './post/room.ts';
import { beat, fireSchedules } from './schedule/fire.ts';
import { foundNext, unschedule } from './schedule/set.ts';
import type { State } from './state.ts';
import { claimed, counted, endDoubt, lost } from './worker/remote.ts';

const afterChore: { [K in ChoreKind]: (d: Decision, done: Done<K>) => void } = {
  resurvey: resurveyed,
  replace: replaced,
  undo: undone,
  check: checked,
  merge: merged,
  patch: patchApplied,
  unpatch: unpatched,
  occurrence: foundNext,
  tasks: beat,
};

function choreDone<K extends ChoreKind>(d: Decision, done: Done<K>): void {
  if (!d.state.chores.has(done.id)) return;
  d.record({ type: 'chore.done', id: done.id });
  afterChore[done.kind](d, done);
}

const rules: { [T in Input['type']]: (d: Decision, input: InputOf<T>) => unknown } = {
  booted(d, { settings }) {
    boot(d, settings);
    repostUnseen(d);
  },
  closing: (d) => d.record({ type: 'linked', link: 'closed' }),
  configured(d, { settings, waiting = [] }) {
    configure(d, settings);
    if (waiting.length > 0) post(d, 'main', { kind: 'restart', settings: waiting }, 'silent');
  },
  misconfigured: (d, { detail }) => post(d, 'main', { kind: 'invalid-settings', detail }, 'normal'),
  linked: (d, { link }) => d.state.link !== link && d.record({ type: 'linked', link }),
  bookmarked: (d, { name, value }) => d.record({ type: 'bookmarked', name, value }),
  tick: () => {},
  woke,
  heard,
  sent,
  answered,
  deleted,
  stop: (d, input) => stop(d, roomAt(d.state, input), input.job),
  unschedule: (d, { schedule }) => unschedule(d, schedule),
  retry: (d, { job }) => retry(d, job),
  undo: (d, input) => undo(d, input.what, roomAt(d.state, input)),
  hold,
  revoke: (d, { grant }) => d.state.grants.has(grant) && d.record({ type: 'grant.ended', grant }),
  renew,
  shown(d, { post, revision, refs, files }) {
    correctSent(d, post, files);
    d.record({ type: 'post.shown', post, revision, refs });
  },
  replied,
  legwork: (d, { conversation, legwork }) => answer(d, conversation, legwork),
  progressed,
  steered,
  ran,
  counted,
  claimed,
  lost,
  cleared: (d, { claim }) => endDoubt(d, claim),
  published,
  replayed,
  done: (d, { done }) => choreDone(d, done),
  faulted,
};

/** Rules that look only at the state and the time. They follow every input, in this order. */
const standingRules = [
  giveUpHungTurns,
  watchRuns,
  breakDeadlocks,
  finishStops,
  passHolds,
  expireGrants,
  closeStaleOffer,
  sweep,
  fireSchedules,
  admit,
  markDropped,
  showJobs,
];

/** All the rules: what follows from one input. Replay never calls this. */
export function decide(state: State, input: Input, now: number): Fact[] {
  const d = new Decision(state, now);
  (rules[input.type] as (d: Decision, input: Input) => void)(d, input);
  for (const rule of standingRules) rule(d);
  return d.facts;
}
