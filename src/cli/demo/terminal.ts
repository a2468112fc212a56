import { styleText } from 'node:util';
import { isOpen, type Post } from '../../core/post/post.ts';
import { postEvent } from '../../web/views/post.ts';
import type { Banto } from '../assemble.ts';
import type { Audience } from './play.ts';
import type { Words } from './words.ts';

const PATIENCE_MS = 60_000;

/** These are edited in place as a job runs, and the verdict says it all. */
const UNPRINTED = ['job', 'progress'];

const print = (text: string, margin: string) => process.stdout.write(`${text.replace(/^/gm, margin)}\n\n`);

/** Prints the talk and the narration, and answers every card with a yes. */
export function terminal({ desk, log }: Banto, words: Words): Audience {
  const narrate = (text: string, heading?: string) =>
    print(heading ? `${styleText('bold', heading)}\n${text}` : text, styleText('yellow', `${words.narrator} │ `));

  function show(post: Post): void {
    const { from, job, text, receipt } = postEvent(desk, post);
    const name = from.kind === 'runtime' ? 'Banto' : from.kind === 'owner' ? words.owner : from.name;
    const lines = [styleText('bold', job ? `${name} · ${job}` : name), text, receipt];
    print(lines.filter(Boolean).join('\n'), '    ');
    if (!isOpen(post)) return;
    narrate(words.approved);
    desk.answer(post.id, 'yes').catch((error: unknown) => log.error({ err: error }, 'A card could not be answered'));
  }

  const unwatch = desk.watch((facts) => {
    const posts = facts.flatMap((fact) => (fact.type === 'post.made' ? [{ ...fact.post, revision: 0 }] : []));
    for (const post of posts.sort((a, b) => a.order - b.order)) if (!UNPRINTED.includes(post.notice.kind)) show(post);
  });
  narrate(words.note.replaceAll('**', ''));
  return { narrate, pin() {}, wait: async () => 'next', patienceMs: PATIENCE_MS, close: unwatch };
}
