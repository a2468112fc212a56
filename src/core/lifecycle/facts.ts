import { amendEach, put } from '../maps.ts';
import type { Settings } from '../settings.ts';
import type { Facts, State } from '../state.ts';

export const lifecycleFacts = {
  booted: (_: State, { at }: { at: number }) => ({ bootedAt: at, link: 'catching-up' as const, caughtUp: false }),
  linked: (state: State, { link }: Pick<State, 'link'>) => ({ link, caughtUp: state.caughtUp || link === 'live' }),
  /** The clocks of these jobs' and conversations' runs stood still. */
  slept: (state: State, { ms, jobs, conversations }: { ms: number; jobs: string[]; conversations: string[] }) => ({
    jobs: amendEach(state.jobs, jobs, ({ run }) => ({
      run: run && { ...run, startedAt: run.startedAt + ms, seenAt: run.seenAt && run.seenAt + ms },
    })),
    conversations: amendEach(state.conversations, conversations, ({ turn }) => ({
      turn: turn?.run ? { ...turn, run: { ...turn.run, startedAt: turn.run.startedAt + ms } } : turn,
    })),
  }),
  configured: (_: State, { settings }: { settings: Settings }) => ({ settings }),
  // Never forgotten: a thread without its bookmark would have its old messages taken for new ones.
  bookmarked: (state: State, { name, value }: { name: string; value: string }) => ({
    bookmarks: put(state.bookmarks, name, value),
  }),
} satisfies Facts;
