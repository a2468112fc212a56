import type { Choice, PostView } from '../wire.ts';
import { type Child, code, h, part } from './dom.ts';
import { inventory } from './inventory.ts';
import { markdown, plain } from './markdown.ts';
import { answerCard } from './server.ts';
import { type Result, store, update } from './store.ts';
import { words } from './words.ts';

const EMOJI: Record<Choice, string> = { yes: '✅', no: '❌', always: '🔁' };

const seal = () => h('img', { class: 'avatar seal', src: '/assets/seal.svg', alt: '' });

/** A picture from this machine, or else an initial: nothing is fetched from elsewhere. */
export function avatar(name: string, agent?: string): HTMLElement {
  if (store.board?.agents.some(({ id, avatar }) => avatar && id === agent))
    return h('img', { class: 'avatar', src: `/avatar?agent=${encodeURIComponent(agent ?? '')}`, alt: '' });
  const [first] = new Intl.Segmenter().segment(name);
  return h('span', { class: 'avatar', 'aria-hidden': 'true' }, first?.segment.toUpperCase());
}

const isMine = ({ from }: PostView) => from.kind === 'owner' && from.name === 'console';

export const authorOf = (post: PostView): string =>
  post.from.kind === 'runtime' ? 'Banto' : isMine(post) ? words().you : post.from.name;

function time(at: number): HTMLElement {
  const date = new Date(at);
  const day = date.toDateString() === new Date().toDateString() ? {} : ({ month: 'short', day: 'numeric' } as const);
  const text = date.toLocaleString(document.documentElement.lang, { ...day, hour: 'numeric', minute: '2-digit' });
  return h('time', { datetime: date.toISOString() }, text);
}

/** The runtime names people by their Discord ids, which only Discord can show. */
const runtimeText = (text: string) => markdown(text.replace(/<@\d+>/g, words().inDiscord));

function textOf({ from, text, card, inventory }: PostView): Child {
  if (card || inventory) {
    const [lead = '', ...rest] = text.split('\n');
    return [h('div', { class: 'lead' }, runtimeText(lead)), runtimeText(rest.join('\n'))];
  }
  if (from.kind === 'runtime') return runtimeText(text);
  return from.kind === 'agent' ? markdown(text.replaceAll('🧾', '📄')) : plain(text);
}

function file(post: PostView, name: string, place: number): HTMLElement {
  if (post.kind === 'heard') return h('li', {}, h('span', { class: 'chip' }, name));
  const href = `/files/${post.id}/${place}`;
  const picture = /\.(png|jpe?g|gif|webp)$/i.test(name) && h('img', { src: href, alt: '', loading: 'lazy' });
  return h('li', {}, h('a', { class: 'chip', href, download: name }, picture, `↓ ${name}`));
}

function replyButton(post: PostView, label: string): HTMLElement {
  const onclick = () => {
    update({ replyTo: post, agent: undefined });
    part('text').focus();
  };
  return h('button', { class: 'quiet reply', onclick }, label);
}

function footer(post: PostView): Child {
  const { id, card, legend, outcome = '' } = post;
  if (!card) return undefined;
  if (card.answer) return h('div', { class: 'outcome', 'data-key': 'outcome' }, runtimeText(outcome));
  const button = (choice: Choice) => {
    const onclick = () => {
      // The buttons are about to go, and would take the focus with them.
      part(id).focus({ preventScroll: true });
      answerCard(id, choice);
    };
    return h('button', { class: choice, onclick }, `${EMOJI[choice]} ${legend?.[choice] ?? ''}`);
  };
  const reason = card.choices.includes('no') && replyButton(post, words().withReason);
  return h('div', { class: 'choices' }, card.choices.map(button), reason);
}

/** One post. Its frame, its receipt and its buttons come from its fields, which no text can set. */
export function postElement(post: PostView): HTMLElement {
  const w = words();
  const { id, from, card, receipt, files, thread, tone } = post;
  const name = authorOf(post);
  const isOpen = card !== undefined && !card.answer;
  const look = card || post.inventory ? `card ${isOpen ? 'open' : ''}` : from.kind === 'runtime' ? 'notice' : '';
  return h(
    'article',
    {
      id,
      'data-key': id,
      class: `post ${from.kind} ${post.kind === 'job' ? 'brief' : ''}`,
      tabindex: -1,
      'aria-label': name,
    },
    from.kind === 'runtime' ? seal() : avatar(name, from.kind === 'agent' ? from.id : undefined),
    h(
      'header',
      {},
      h('bdi', {}, name),
      !isMine(post) && h('span', { class: 'tag' }, w.tags[from.kind]),
      from.kind === 'agent' && post.job !== undefined && code(post.job),
      time(post.at),
      isOpen && h('span', { class: 'tag asks' }, w.decision),
      (from.kind === 'agent' || (post.job !== undefined && !card)) && replyButton(post, w.reply),
    ),
    h(
      'div',
      { class: `body ${look}`, 'data-tone': tone },
      h('div', { class: 'text' }, textOf(post)),
      post.inventory && inventory(post.inventory),
      files.length > 0 &&
        h(
          'ul',
          { class: 'files' },
          files.map((each, place) => file(post, each, place)),
        ),
      receipt &&
        h('div', { class: 'receipt' }, seal(), h('b', {}, w.receipt), runtimeText(receipt.replace(/^🧾\s*/u, ''))),
      thread !== undefined && h('a', { class: 'to-thread', href: `#thread:${id}` }, `${w.openThread} →`),
      footer(post),
    ),
  );
}

/** The answer to a slash command. */
export function resultElement({ id, line, text, files }: Result): HTMLElement {
  const w = words();
  const onclick = () => {
    update({ results: store.results.filter((result) => result.id !== id) });
    part('text').focus();
  };
  return h(
    'article',
    { 'data-key': id, class: 'post runtime result', 'aria-label': line },
    seal(),
    h(
      'header',
      {},
      h('bdi', {}, line),
      h('span', { class: 'tag' }, w.onlyYou),
      h('button', { class: 'quiet reply', onclick }, w.dismiss),
    ),
    h(
      'div',
      { class: 'body notice' },
      h(
        'div',
        { class: 'text' },
        runtimeText(text),
        files.map((each) => h('details', {}, h('summary', {}, each.name), h('pre', { tabindex: 0 }, each.text))),
      ),
    ),
  );
}
