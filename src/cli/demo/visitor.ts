import type { Desk } from '../../host/ports/desk.ts';
import type { PostView } from '../../web/wire.ts';
import type { Banto } from '../assemble.ts';
import type { Audience } from './play.ts';
import type { Words } from './words.ts';

const COMMANDS = {
  next: /^["“「]?(n|next|次へ?|つぎ|ん)["”」.。!]?$/i,
  again: /^["“「]?(a|again|もう一度|もういちど)["”」.。!]?$/i,
};

/** Serves the console with the narration in it. Neither that nor the visitor's "next" enters the journal. */
export async function visitor({ desk, serve, link }: Banto, words: Words): Promise<Audience> {
  const notes = [words.note];
  const narration: PostView[] = [];
  const windows = new Set<Parameters<Desk['watch']>[0]>();
  const redraw = () => windows.forEach((window) => window([]));
  let hint = '';
  let waiting: { offered?: 'again'; resolve: (word: 'next' | 'again') => void } | undefined;

  function narrate(text: string, heading?: string): void {
    narration.push({
      id: `demo-${narration.length}`,
      revision: 0,
      room: 'main',
      // After every post so far, and before the next.
      order: desk.state().serial - 1 / (narration.length + 2),
      at: desk.now(),
      kind: 'narration',
      from: { kind: 'narrator', name: heading ? `${words.narrator} · ${heading}` : words.narrator },
      text,
      files: [],
    });
    redraw();
  }

  const guided: Desk = {
    ...desk,
    watch(onFacts) {
      const unwatch = desk.watch(onFacts);
      windows.add(onFacts);
      return () => {
        windows.delete(onFacts);
        unwatch();
      };
    },
    async say(message) {
      const text = message.text.normalize('NFKC').trim();
      const word = (['next', waiting?.offered] as const).find((each) => each && COMMANDS[each].test(text));
      if (!word) return desk.say(message);
      if (!waiting) return narrate(hint);
      waiting.resolve(word);
      waiting = undefined;
    },
  };

  await serve(guided, { notes, narration, modelMissing: false });
  process.stderr.write(`${words.open(link)}\n`);

  return {
    narrate,
    pin(heading, now) {
      hint = now;
      notes[1] = `**${heading}** — ${hint}`;
      redraw();
    },
    wait(offered) {
      const last = narration.pop();
      if (last) narration.push({ ...last, revision: last.revision + 1, text: `${last.text}\n\n▶ ${hint}` });
      redraw();
      return new Promise((resolve) => (waiting = { offered, resolve }));
    },
  };
}
