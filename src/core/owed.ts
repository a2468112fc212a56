import { TURN_MS } from './conversation/halt.ts';
import type { Effect } from './effect.ts';
import { deadlinesOf } from './job/watch.ts';
import { graceEnds } from './lifecycle/link.ts';
import { atCap } from './model/budget.ts';
import { sweepDue } from './oversight/health.ts';
import { owedPosts } from './post/due.ts';
import type { State } from './state.ts';
import { MINUTE } from './time.ts';

/** In every time zone, a day begins on a quarter of an hour. */
const QUARTER = 15 * MINUTE;

/** What is still to be done. It is the same after a restart, which is all there is to recovery. */
export function owed(state: State, now: number): Effect[] {
  if (state.link === 'closed') return [];
  const posts = owedPosts(state, now);
  const effects = [...turns(state), ...jobs(state), ...posts.effects, ...replays(state), ...chores(state)];
  const at = [...posts.deadlines, ...deadlines(state, now)].reduce<number>(
    (first, each = 0) => (each > now && each < first ? each : first),
    Infinity,
  );
  return at === Infinity ? effects : [...effects, { type: 'tick', key: `tick:${at}`, at }];
}

function* turns(state: State): Iterable<Effect> {
  for (const conversation of state.conversations.values()) {
    const { turn } = conversation;
    if (turn?.run) yield { type: 'turn', key: turn.run.id, conversation, turn, run: turn.run.id };
    if (turn?.reply) yield { type: 'legwork', key: `legwork:${turn.reply.raw}`, conversation, reply: turn.reply };
  }
}

function* jobs(state: State): Iterable<Effect> {
  for (const job of state.jobs.values()) {
    const { id, run, mail, report } = job;
    if (job.phase === 'publishing' && report) yield { type: 'publish', key: `publish:${job.stage}`, job, report };
    // A worker is told of mail and of a stop by the run's own effect, which then waits for its word.
    if (run && job.scope.on !== undefined) yield { type: 'run', key: run.id, job, run };
    if (!run || job.stopping || job.scope.on !== undefined) continue;
    yield { type: 'run', key: run.id, job, run };
    if (mail.length > 0 && run.seenAt !== undefined && !run.deaf)
      yield { type: 'steer', key: `steer:${run.id}`, job: id, run: run.id, mail };
  }
}

function* replays(state: State): Iterable<Effect> {
  for (const { id: patch, replays: all } of state.patches.values()) {
    for (const replay of all) if (replay.state === 'running') yield { type: 'replay', key: replay.id, patch, replay };
  }
}

/** Merges go one at a time, and so do checks, which are as heavy as a job. */
function* chores(state: State): Iterable<Effect> {
  const begun = new Set<string>();
  for (const [id, chore] of state.chores) {
    if (!begun.has(chore.kind)) yield { type: 'chore', key: id, id, chore };
    if (chore.kind === 'merge' || chore.kind === 'check') begun.add(chore.kind);
  }
}

function* deadlines(state: State, now: number): Iterable<number | undefined> {
  for (const { turn } of state.conversations.values()) if (turn?.run) yield turn.run.startedAt + TURN_MS;
  for (const job of state.jobs.values()) if (job.run) yield* Object.values(deadlinesOf(state, job));
  for (const { until } of [...state.holds.values(), ...state.outages.values()]) yield until;
  for (const { next, paused } of state.schedules.values()) if (!paused) yield next;
  yield sweepDue(state);
  yield graceEnds(state);
  if (atCap(state, now)) yield (Math.floor(now / QUARTER) + 1) * QUARTER;
}
