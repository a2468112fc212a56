import { amend, put } from '../maps.ts';
import type { Tally } from '../schedule/schedule.ts';
import type { Facts, State } from '../state.ts';
import type { Notice } from './notice.ts';
import { type Answer, isOpen, type Post } from './post.ts';

/** Posts that are done with are remembered for a while, for the console to show, and so that a reply to one can be routed. */
const REMEMBERED = 400;
/** Fewer are, when they come to more characters than this. */
const REMEMBERED_SIZE = 2_000_000;
/** How far past either limit they may go. */
const SLACK = 1.125;
const THREADS = 1000;
const DECISIONS = 12;

const revise = (state: State, id: string, change: Partial<Post>) =>
  amend(state.posts, id, (post) => ({
    ...change,
    revision: post.revision + 1,
    original: post.shown ? undefined : (post.original ?? post.notice),
  }));

// Measuring every post again for each one that is shown would cost more than the rest of a reply.
const sizes = new WeakMap<Notice, number>();

function sizeOf({ notice }: Post): number {
  if (!sizes.has(notice)) sizes.set(notice, JSON.stringify(notice).length);
  return sizes.get(notice) ?? 0;
}

/** Forgets the oldest posts that nothing needs, a batch at a time. */
function trimmed(state: State, posts: State['posts']): State['posts'] {
  const total = posts.values().reduce((sum, post) => sum + sizeOf(post), 0);
  if (posts.size <= REMEMBERED * SLACK && total <= REMEMBERED_SIZE * SLACK) return posts;
  const inUse = new Set([...state.jobs.values()].flatMap((job) => Object.values(job.posts)));
  const idle = [...posts.values()].filter(
    (post) => post.shown?.revision === post.revision && !isOpen(post) && !inUse.has(post.id),
  );
  const kept = new Map(posts);
  let newer = 0;
  for (const [index, post] of idle.reverse().entries()) {
    if (index >= REMEMBERED || newer >= REMEMBERED_SIZE) kept.delete(post.id);
    newer += sizeOf(post);
  }
  return kept;
}

/** A card that is closed before the morning is no reason to ping then. */
function withHeld(tally: Tally, change: (posts: string[]) => string[]): Tally {
  return { ...tally, held: change(tally.held).slice(-REMEMBERED) };
}

export const postFacts = {
  'post.made': (state: State, { post, job }: { post: Omit<Post, 'revision'>; job?: string }) => ({
    posts: put(state.posts, post.id, { ...post, revision: 0 }),
    ...(post.thread !== undefined && { threads: put(state.threads, post.id, { job }, THREADS) }),
  }),
  'post.revised': (state: State, { post, notice }: { post: string; notice: Notice }) => ({
    posts: revise(state, post, { notice }),
  }),
  'post.shown': (state: State, { post, revision, refs }: { post: string; revision: number; refs: string[] }) => ({
    posts: trimmed(
      state,
      amend(state.posts, post, () => ({ shown: { revision, refs }, original: undefined })),
    ),
    threads: amend(state.threads, post, (thread) => ({ ref: thread.ref ?? refs[0] })),
  }),
  /** `summary` is the decision in words, for agents. */
  'card.closed': (state: State, { post, answer, summary }: { post: string; answer: Answer; summary?: string }) => ({
    posts: revise(state, post, { answer }),
    decisions: summary ? [...state.decisions, summary].slice(-DECISIONS) : state.decisions,
    tally: withHeld(state.tally, (held) => held.filter((id) => id !== post)),
  }),
  'ping.held': (state: State, { post }: { post: string }) => ({
    tally: withHeld(state.tally, (held) => [...held, post]),
  }),
} satisfies Facts;
