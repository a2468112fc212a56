import { viewOf } from '../../cards/view.ts';
import { EMOJI } from '../../core/post/choice.ts';
import type { Post } from '../../core/post/post.ts';
import type { Desk } from '../../host/ports/desk.ts';
import type { PostEvent, PostView } from '../wire.ts';
import { inventoryView } from './inventory.ts';
import { toneOf } from './jobs.ts';

/** A post as it now stands, with who wrote it kept apart from what it says. */
export function postEvent(desk: Desk, post: Post): PostEvent {
  const { id, revision, room, order, at, notice, thread, choices, answer } = post;
  const common = { id, revision, room, order, at, kind: notice.kind, thread };
  if (notice.kind === 'heard') {
    const from = { kind: notice.via === 'api' ? 'api' : 'owner', name: notice.from } as const;
    return { ...common, from, text: notice.text, files: notice.files };
  }
  const { persona, text, receipt, files } = desk.read(post);
  return {
    ...common,
    from: persona ? { kind: 'agent', id: persona.id, name: persona.name } : { kind: 'runtime' },
    text,
    receipt,
    files,
    job: 'job' in notice ? notice.job : undefined,
    card:
      choices.length > 0
        ? { choices, answer: answer && ('choice' in answer ? answer.choice : 'withdrawn') }
        : undefined,
  };
}

/** A card's text ends with a line for each answer on offer, or with one that says how it closed. */
function withoutFooter({ text, card }: PostEvent): Partial<PostView> {
  if (!card) return {};
  const lines = text.split('\n');
  if (card.answer) return { outcome: lines.pop(), text: lines.join('\n') };
  const legend: PostView['legend'] = {};
  for (const choice of ['always', 'no', 'yes'] as const)
    if (lines.at(-1)?.startsWith(EMOJI[choice])) legend[choice] = lines.pop()?.slice(EMOJI[choice].length).trim();
  return { legend, text: lines.join('\n') };
}

/** A post for the console, which has buttons for a card's legend, and a real table for a plan's. */
export function postView(desk: Desk, post: Post): PostView {
  const event = postEvent(desk, post);
  const shown = { ...event, ...withoutFooter(event) };
  const { notice } = post;
  if (notice.kind === 'job' || notice.kind === 'progress') return { ...shown, tone: toneOf(notice.status) };
  if (notice.kind === 'verdict' && notice.ending)
    return { ...shown, tone: toneOf({ is: 'ended', ending: notice.ending }) };
  if (notice.kind !== 'plan') return shown;
  const inventory = inventoryView(notice.inventory, viewOf(desk.lang(), desk.state().settings));
  return { ...shown, text: shown.text.split('\n```')[0] ?? '', files: [], inventory };
}
