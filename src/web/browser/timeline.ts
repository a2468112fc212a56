import type { Board, PostView } from '../wire.ts';
import { fill, h, part, patch } from './dom.ts';
import { markdown } from './markdown.ts';
import { postElement, resultElement } from './post.ts';
import { agentName, enter, headOf, openCards, type Result, roomName, store } from './store.ts';
import { words } from './words.ts';

const [scroller, list] = [part('scroller'), part('posts')];

/** What is on the page by id, with what it was made from, so that only what has changed is made again. */
let drawn = new Map<string, { from: PostView | Result; node: Node }>();
let drawnRoom: string | undefined;
/** The reader is at the end, and so stays there as it grows. */
let following = true;
let lastTop = 0;
/** A card too tall for the window, which is being shown from its top until it closes. */
let reading: string | undefined;

function keepUp(): void {
  if (following) scroller.scrollTop = scroller.scrollHeight;
  lastTop = scroller.scrollTop;
}

scroller.addEventListener('scroll', () => {
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  if (scrollHeight - scrollTop - clientHeight < 24) following = true;
  else if (scrollTop < lastTop) following = false;
  lastTop = scrollTop;
});
const sizes = new ResizeObserver(keepUp);
for (const element of [scroller, list]) sizes.observe(element);

export function showLatest(): void {
  following = true;
  keepUp();
}

/** Goes to a card, and puts the keyboard there. */
export function showCard({ id, room }: PostView): void {
  enter(room);
  following = false;
  part(id).focus({ preventScroll: true });
  part(id).scrollIntoView();
}

function nodeOf(from: PostView | Result): Node {
  const before = drawn.get(from.id);
  if (before?.from === from) return before.node;
  const fresh = 'line' in from ? resultElement(from) : postElement(from);
  return before ? patch(before.node, fresh) : fresh;
}

/** Following the end would show a tall card's buttons and hide its overlaps. */
function startAtTop(card: PostView | undefined): void {
  if (reading !== undefined && store.posts.get(reading)?.card?.answer) {
    reading = undefined;
    showLatest();
  }
  if (!card || !following || part(card.id).offsetHeight <= scroller.clientHeight) return;
  [reading, following] = [card.id, false];
  part(card.id).scrollIntoView();
}

function drawHeader(): void {
  const [w, cards] = [words(), openCards()];
  const [first] = cards;
  fill(
    part('room'),
    store.room !== 'main' && h('a', { href: '#main', class: 'back', 'aria-label': w.back }, '←'),
    h('h2', {}, roomName(store.room)),
    first && h('button', { class: 'tag asks', onclick: () => showCard(first) }, w.waitingCount(cards.length)),
  );
}

/** The open room: its name, the notes, its posts, and who is writing. */
export function drawTimeline({ notes, answering }: Board): void {
  const w = words();
  const { room } = store;
  const head = headOf(room);
  const items = [...store.posts.values(), ...store.results]
    .filter((item) => item.room === room || item === head)
    .sort((a, b) => a.order - b.order);
  const newCard = openCards().find((card) => card.room === room && !drawn.has(card.id));
  drawn = new Map(items.map((from) => [from.id, { from, node: nodeOf(from) }]));
  const empty = room === 'main' ? [h('h3', {}, w.welcome), h('p', {}, w.welcomeHint)] : h('p', {}, w.nothingHere);
  list.className = head ? 'in-thread' : '';
  fill(list, items.length > 0 ? [...drawn.values()].map(({ node }) => node) : h('div', { class: 'empty' }, empty));

  drawHeader();
  fill(part('notes'), notes.map(markdown));
  const writers = answering.filter((each) => each.room === room).map(({ agent }) => agentName(agent));
  fill(part('writing'), writers.length > 0 && w.writing(writers));
  if (drawnRoom !== room) showLatest();
  drawnRoom = room;
  startAtTop(newCard);
}
