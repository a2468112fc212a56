import { setImmediate as nextTurn } from 'node:timers/promises';
import { Routes, type RouteLike } from 'discord.js';
import type { Surface } from '../../host/ports/surface.ts';
import { COURTESY } from '../api.ts';
import type { Context } from '../context.ts';

const MARKS = { heard: '👀', delivered: '📨' };

/** Discord shows one typing signal for ten seconds. */
const TYPING_MS = 8000;

/** Signs of life that nothing waits for: they let a ready reply go first, and are dropped when requests are scarce. */
export function createCourtesies({ api, main }: Context): Pick<Surface, 'acknowledge' | 'typing'> {
  async function extend(method: 'PUT' | 'POST', route: RouteLike, tries: number, unless?: AbortSignal) {
    await nextTurn();
    if (!api.busy() && !unless?.aborted) await api.call(method, route, { priority: COURTESY, tries });
  }

  return {
    acknowledge(channel, ref, mark) {
      const route = Routes.channelMessageOwnReaction(channel, ref, encodeURIComponent(MARKS[mark]));
      void api.bestEffort('acknowledge a message', extend('PUT', route, 5));
    },
    typing(channel = main, signal) {
      if (signal.aborted) return;
      const show = () => void api.bestEffort('show typing', extend('POST', Routes.channelTyping(channel), 1, signal));
      const timer = setInterval(show, TYPING_MS).unref();
      signal.addEventListener('abort', () => clearInterval(timer), { once: true });
      show();
    },
  };
}
