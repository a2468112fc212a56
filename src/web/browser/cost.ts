import type { Amount, Board } from '../wire.ts';
import { type Child, h, svg } from './dom.ts';
import { words } from './words.ts';

const HEIGHT = 32;
const STEP = 8;

function byDay(days: Amount[]): Child {
  const most = Math.max(...days.map(({ usd }) => usd)) || 1;
  const bar = ({ name, usd, text }: Amount, place: number) => {
    const height = Math.max(2, (usd / most) * HEIGHT);
    const shape = { x: place * STEP, y: HEIGHT - height, width: STEP - 2, height, rx: 1 };
    return svg('rect', { ...shape, class: usd > 0 ? 'bar' : 'track' }, svg('title', {}, `${name}: ${text}`));
  };
  const spent = days.filter(({ usd }) => usd > 0).map(({ name, text }) => `${name} ${text}`);
  const label = [words().days(days.length), ...spent].join(', ');
  return h(
    'figure',
    {},
    svg('svg', { width: days.length * STEP - 2, height: HEIGHT, role: 'img', 'aria-label': label }, days.map(bar)),
    h('figcaption', { class: 'faint' }, words().days(days.length)),
  );
}

const amounts = (title: string, list: Amount[]): Child =>
  list.length > 0 && [
    h('h3', {}, title),
    h(
      'dl',
      {},
      list.map(({ name, text }) => [h('dt', {}, name), h('dd', {}, text)]),
    ),
  ];

/** Today's spend against its cap, the days before, and who spent it. */
export function costSection({ today, cap, used, days, agents, jobs }: Board['cost']): HTMLElement {
  const w = words();
  return h(
    'section',
    { 'aria-label': w.cost, class: 'cost' },
    h('header', {}, h('h2', {}, w.cost)),
    h(
      'div',
      { class: 'spent' },
      h('p', {}, h('b', {}, today), h('span', { class: 'faint' }, w.today(cap))),
      byDay(days),
    ),
    used !== undefined && h('progress', { value: used, 'aria-label': w.today(cap) }),
    amounts(w.byAgent, agents),
    amounts(w.byJob, jobs),
  );
}
