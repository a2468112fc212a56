import type { Listener, Surface } from './ports/surface.ts';

/** Stands in for Discord where there is none. Posts are then seen in the console only, which reads them from the state. */
export function noSurface(listener: Listener): Surface {
  void listener.link('live');
  return {
    deliver: async ({ message }) => ({ refs: [], attached: message.files }),
    acknowledge() {},
    typing() {},
    close: async () => {},
  };
}
