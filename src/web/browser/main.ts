import type { PostView } from '../wire.ts';
import { chartSection } from './chart.ts';
import { drawComposer } from './composer.ts';
import { costSection } from './cost.ts';
import { fill, h, part, readOut } from './dom.ts';
import { jobsSection } from './jobs.ts';
import { authorOf } from './post.ts';
import { drawRooms } from './rooms.ts';
import { follow, keepProof } from './server.ts';
import { drawWith, enter, headline, openCards, type Pane, store, update } from './store.ts';
import { drawTimeline } from './timeline.ts';
import { words } from './words.ts';

/** The words of `index.html`, which are the same in every state. */
function label(): void {
  const w = words();
  const texts = { skip: w.skip, 'to-label': w.to, attach: w.attach, send: w.send, keys: w.keys };
  const names = {
    panes: w.panes,
    rooms: w.rooms,
    board: w.board,
    scroller: w.messages,
    text: w.message,
    completions: w.completions,
  };
  for (const [id, text] of Object.entries(texts)) fill(part(id), text);
  for (const [id, name] of Object.entries(names)) part(id).ariaLabel = name;
  part<'textarea'>('text').placeholder = w.placeholder;
}

function drawFrame(): void {
  const w = words();
  const { connection, problem } = store;
  const waiting = openCards().length;
  document.title = waiting > 0 ? `(${waiting}) Banto` : 'Banto';
  document.body.dataset.pane = store.pane;
  const tab = (pane: Pane) =>
    h('button', { class: pane, 'aria-pressed': String(pane === store.pane), onclick: () => update({ pane }) }, w[pane]);
  fill(part('panes'), tab('rooms'), tab('chat'), tab('board'));
  fill(part('problem'), problem ?? ((connection === 'lost' || connection === 'refused') && w.connection[connection]));
}

function draw(): void {
  const { board } = store;
  if (board) document.documentElement.lang = board.lang;
  label();
  drawFrame();
  if (!board) return;
  drawRooms(board);
  drawTimeline(board);
  drawComposer(board);
  fill(part('board'), jobsSection(board.jobs), chartSection(board.bands), costSection(board.cost));
}

/** Marks a new post's room, and reads it out to a screen reader when it is in view or asks for something. */
function announce(post: PostView): void {
  if (post.room !== store.room) store.unread.add(post.room);
  if (post.from.kind === 'owner' || (post.room !== store.room && !post.card)) return;
  readOut(`${authorOf(post)}: ${headline(post)}`);
}

const roomIn = (hash: string) => (/^#(thread|channel):[\w-]+$/.test(hash) ? hash.slice(1) : 'main');

keepProof();
drawWith(draw);
store.room = roomIn(location.hash);
addEventListener('popstate', () => enter(roomIn(location.hash), false));
// Following a link may hide or remove it, so the keyboard goes to the room that it opens.
document.addEventListener('click', (event) => {
  const hash = event.target instanceof Element && event.target.closest('a[href^="#"]')?.getAttribute('href');
  if (!hash || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  enter(roomIn(hash));
  part('scroller').focus();
});
part('skip').addEventListener('click', () => {
  update({ pane: 'chat' });
  part('text').focus();
});
follow(announce);
