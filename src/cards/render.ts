import { type Choice, EMOJI } from '../core/post/choice.ts';
import type { Notice, NoticeOf } from '../core/post/notice.ts';
import type { Answer } from '../core/post/post.ts';
import type { Settings } from '../core/settings.ts';
import type { Lang } from './lang.ts';
import { code } from './literal.ts';
import type { Message } from './message.ts';
import { jobNotices } from './notices/job.ts';
import { localNotices } from './notices/local.ts';
import { mergeNotices } from './notices/merge.ts';
import { oversightNotices } from './notices/oversight.ts';
import { planNotices } from './notices/plan.ts';
import type { Legend, Rendered, Renderers } from './notices/renderers.ts';
import { runtimeNotices } from './notices/runtime.ts';
import { talkNotices } from './notices/talk.ts';
import { verdictNotices } from './notices/verdict.ts';
import { type View, viewOf } from './view.ts';
import { wordsIn } from './words/index.ts';

const renderers: Renderers<Notice['kind']> = {
  ...talkNotices,
  ...planNotices,
  ...jobNotices,
  ...verdictNotices,
  ...mergeNotices,
  ...oversightNotices,
  ...runtimeNotices,
  ...localNotices,
};

const renderAs = <K extends Notice['kind']>(kind: K, notice: NoticeOf<K>, view: View): Rendered =>
  renderers[kind](notice, view);

/** The end of a card: what each answer does, or the one that was given. */
function footer(legend: Legend, answer: Answer | undefined, view: View): string {
  const { common } = view.words;
  const offer = (choice: Choice) => (legend[choice] ? [`${EMOJI[choice]} ${legend[choice]}`] : []);
  if (!answer) return (['yes', 'no', 'always'] as const).flatMap(offer).join('\n');
  if ('withdrawn' in answer) return common.withdrawn[answer.withdrawn];
  const { choice, by, at } = answer;
  return `${EMOJI[choice]} ${common.decided(choice !== 'no', view.person(by), view.time(at), legend[choice] ?? '')}`;
}

/** A notice as people read it. The same input always gives the same message. */
export function render(notice: Notice, context: { lang: Lang; settings: Settings; answer?: Answer }): Message {
  const view = viewOf(context.lang, context.settings);
  const { legend, ...message } = renderAs(notice.kind, notice, view);
  return legend ? { ...message, text: `${message.text}\n${footer(legend, context.answer, view)}` } : message;
}

/** What someone who is not an owner is told on using a command. */
export const refusal = (lang: Lang): string => wordsIn(lang).common.refusal;

/** The answer to a command that threw. */
export const commandFailed = (lang: Lang, detail: string): string =>
  wordsIn(lang).common.commandFailed(code(detail, 400));
