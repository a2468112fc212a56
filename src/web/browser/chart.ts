import type { Board } from '../wire.ts';
import { type Child, h, svg, table } from './dom.ts';
import { agentName, store, update } from './store.ts';
import { words } from './words.ts';

type Band = Board['bands'][number]['bands'][number];

const PLOT = { left: 34, right: 288, top: 16, bottom: 112 };

const percent = (rate: number) => (rate > 0 && rate < 0.005 ? '<1%' : `${Math.round(rate * 100)}%`);
const size = (tokens: number) => (tokens === 0 ? '0' : `${tokens / 1000}k`);
const rateOf = ({ turns, mismatches }: Band) => (turns > 0 ? mismatches / turns : 0);

function summed(all: Band[]): Band[] {
  return [...Map.groupBy(all, ({ from }) => from)].map(([from, alike]) => ({
    from,
    turns: alike.reduce((sum, { turns }) => sum + turns, 0),
    mismatches: alike.reduce((sum, { mismatches }) => sum + mismatches, 0),
  }));
}

/** A histogram. A band with no replies has no bar and no rate, which is not the same as a rate of zero. */
function plot(bands: Band[]): Child {
  const { left, right, top, bottom } = PLOT;
  const ceiling = [0.1, 0.2, 0.5].find((rate) => bands.every((band) => rateOf(band) <= rate)) ?? 1;
  const y = (rate: number) => bottom - (rate / ceiling) * (bottom - top);
  const width = (right - left) / bands.length;
  const rules = [0, ceiling / 2, ceiling].map((rate) => [
    svg('line', { x1: left, x2: right, y1: y(rate), y2: y(rate) }),
    svg('text', { x: left - 5, y: y(rate) + 3, class: 'end' }, percent(rate)),
  ]);
  const bars = bands.map((band, place) => {
    const [x, rate] = [left + place * width, rateOf(band)];
    const height = Math.max(1.5, bottom - y(rate));
    return [
      svg('text', { x, y: bottom + 27 }, size(band.from)),
      band.turns > 0 && [
        svg('rect', { class: 'bar', x: x + 3, y: bottom - height, width: width - 6, height, rx: 2 }),
        svg('text', { x: x + width / 2, y: bottom - height - 4, class: 'value' }, percent(rate)),
        svg('text', { x: x + width / 2, y: bottom + 12, class: 'count' }, `${band.mismatches}/${band.turns}`),
      ],
      svg('line', { x1: x, x2: x, y1: bottom, y2: bottom + 16 }),
    ];
  });
  return svg('svg', { class: 'chart', viewBox: `0 0 ${right} ${bottom + 31}`, 'aria-hidden': 'true' }, rules, bars);
}

/** Mismatch rate against context size, for one agent or for all, with its numbers as a table for screen readers. */
export function chartSection(byAgent: Board['bands']): HTMLElement {
  const w = words();
  const { charted } = store;
  const bands = summed(byAgent.filter(({ agent }) => (charted ?? agent) === agent).flatMap((each) => each.bands));
  const choice = (agent?: string) =>
    h(
      'button',
      { class: 'quiet', 'aria-pressed': String(agent === charted), onclick: () => update({ charted: agent }) },
      agent === undefined ? w.everyone : agentName(agent),
    );
  const rows = bands.map(({ from, turns, mismatches }) => [size(from), String(turns), String(mismatches)]);
  return h(
    'section',
    { 'aria-label': w.mismatch },
    h('header', {}, h('h2', {}, w.mismatch)),
    h('p', { class: 'faint' }, bands.length > 0 ? w.mismatchHint : w.noReplies),
    byAgent.length > 1 &&
      h(
        'div',
        { class: 'filter' },
        choice(),
        byAgent.map(({ agent }) => choice(agent)),
      ),
    bands.length > 0 && [plot(bands), h('div', { class: 'unseen' }, table('bands', w.mismatch, w.bandColumns, rows))],
  );
}
