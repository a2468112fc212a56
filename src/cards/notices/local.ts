import { say, withQuote } from '../compose.ts';
import { code, name } from '../literal.ts';
import type { Renderers } from './renderers.ts';

/** What happens on Banto's own machine, as people elsewhere are told of it. */
export const localNotices: Renderers<'heard' | 'restart'> = {
  heard({ via, from, text, files }, view) {
    const { local } = view.words;
    const lines = [
      via === 'api' ? local.api(code(from)) : via === 'console' ? local.console : name(from),
      ...(files.length > 0 ? [view.list(files)] : []),
    ];
    return withQuote(view, lines, text, 'message.txt');
  },
  restart: ({ settings }, view) => say(view.words.local.restart(view.list(settings))),
};
