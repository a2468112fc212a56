import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Post } from '../../core/post/post.ts';
import type { Desk } from '../../host/ports/desk.ts';
import { openWeb } from '../../web/server.ts';
import type { Banto } from '../assemble.ts';
import type { Audience } from './play.ts';
import type { Words } from './words.ts';

const COMMANDS = {
  next: /^["“「]?(n|next|次へ?|つぎ|ん)["”」.。!]?$/i,
  again: /^["“「]?(a|again|もう一度|もういちど)["”」.。!]?$/i,
};

/** Serves the console with the narration laid over it. Neither that nor the visitor's "next" enters the journal. */
export async function visitor({ desk, log }: Banto, store: string, words: Words): Promise<Audience> {
  const notes = [words.note];
  const narration = new Map<string, Post>();
  const windows = new Set<Parameters<Desk['watch']>[0]>();
  const redraw = () => windows.forEach((window) => window([]));
  let hint = '';
  let waiting: { offered?: 'again'; resolve: (word: 'next' | 'again') => void } | undefined;

  function narrate(text: string, from = words.narrator, id = `demo-${narration.size}`): void {
    narration.set(id, {
      id,
      room: 'main',
      // After every post so far, and before the next.
      order: desk.state().serial - 1 / (narration.size + 2),
      at: desk.now(),
      notice: { kind: 'heard', via: 'api', from, text, files: [] },
      volume: 'silent',
      choices: [],
      revision: (narration.get(id)?.revision ?? -1) + 1,
    });
    redraw();
  }

  const narrated: Desk = {
    ...desk,
    state: () => ({ ...desk.state(), posts: new Map([...desk.state().posts, ...narration]) }),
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

  await mkdir(join(store, 'demo'));
  const web = await openWeb({ store: join(store, 'demo'), port: 0, log });
  web.serve(narrated, { notes, modelMissing: false });
  process.stderr.write(`${words.open(web.link)}\n`);

  return {
    narrate: (text, heading) => narrate(text, heading && `${words.narrator} · ${heading}`),
    pin(heading, now) {
      hint = now;
      notes[1] = `**${heading}** — ${hint}`;
      redraw();
    },
    wait(offered) {
      const [id, last] = [...narration].at(-1) ?? [];
      if (last?.notice.kind === 'heard') narrate(`${last.notice.text}\n\n▶ ${hint}`, last.notice.from, id);
      return new Promise((resolve) => (waiting = { offered, resolve }));
    },
    close: () => web.close(),
  };
}
