import type { Board } from '../wire.ts';
import { type Child, fill, h, part } from './dom.ts';
import { avatar } from './post.ts';
import { enter, headline, headOf, openCards, roomName, store, update } from './store.ts';
import { showCard } from './timeline.ts';
import { words } from './words.ts';

const group = (key: string, title: string, items: Child[]): Child =>
  items.length > 0 && h('section', { 'data-key': key }, h('h2', {}, title), h('ul', {}, items));

function roomLink(room: string): Child {
  const tone = headOf(room)?.tone;
  return h(
    'li',
    { 'data-key': room },
    h(
      'a',
      { href: `#${room}`, 'aria-current': room === store.room && 'page' },
      h('span', { class: 'mark', 'aria-hidden': 'true' }, tone ? h('span', { class: 'dot', 'data-tone': tone }) : '#'),
      h('span', { class: store.unread.has(room) ? 'name unread' : 'name' }, roomName(room)),
      store.unread.has(room) && h('span', { class: 'unseen' }, words().unread),
    ),
  );
}

function agentButton({ id, name, room }: Board['agents'][number], isBusy: boolean): Child {
  const onclick = () => {
    enter(room ?? 'main');
    update({ agent: id, replyTo: undefined });
    part('text').focus();
  };
  const busy = isBusy && h('span', { class: 'dot', 'data-tone': 'busy', 'aria-hidden': 'true' });
  const label = [avatar(name, id), h('span', { class: 'name' }, name), busy];
  return h('li', { 'data-key': id }, h('button', { onclick, 'aria-pressed': String(store.agent === id) }, label));
}

/** The side list: rooms, waiting cards, agents, and threads with the newest first. */
export function drawRooms({ agents, answering, discord }: Board): void {
  const w = words();
  const posts = [...store.posts.values()].sort((a, b) => b.order - a.order);
  const rooms = new Set([
    'main',
    ...agents.flatMap(({ room }) => room ?? []),
    ...posts.flatMap(({ id, thread }) => (thread === undefined ? [] : `thread:${id}`)),
    ...posts.map(({ room }) => room),
  ]);
  const { channels = [], threads = [] } = Object.groupBy(rooms, (room) =>
    room.startsWith('thread:') ? 'threads' : 'channels',
  );
  const cards = openCards().map((card) =>
    h(
      'li',
      { 'data-key': card.id },
      h('button', { class: 'waits', onclick: () => showCard(card) }, h('span', {}, headline(card))),
    ),
  );
  const talkers = agents
    .filter(({ role }) => role !== 'worker')
    .map((agent) =>
      agentButton(
        agent,
        answering.some((each) => each.agent === agent.id),
      ),
    );
  fill(
    part('places'),
    group('rooms', w.rooms, channels.map(roomLink)),
    group('agents', w.agents, talkers),
    group('cards', w.waiting, cards),
    group('threads', w.threads, threads.map(roomLink)),
  );
  const tone = { off: 'idle', live: 'good', 'catching-up': 'waiting', down: 'bad' }[discord];
  fill(
    part('link'),
    store.connection === 'live' && [h('span', { class: 'dot', 'data-tone': tone }), w.discord[discord]],
  );
}
