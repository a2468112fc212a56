import type { InventoryView, Place } from '../wire.ts';
import { type Child, code, h, table } from './dom.ts';
import { words } from './words.ts';

const codes = (values: string[]): Child => values.map((value) => [' ', code(value)]);

const places = (list: Place[]): Child =>
  list.map(({ label, values }) =>
    h('div', {}, h('span', { class: values.length > 0 && 'faint' }, label), codes(values)),
  );

/** What a plan would touch: its overlaps, then what nobody declared, then each job's targets. */
export function inventory({ overlaps, found, jobs, shared }: InventoryView): Child {
  const w = words();
  const overlapRows = overlaps.map(({ what, jobs, resolution, conflict }) => [
    code(what),
    places(jobs),
    h('span', { class: conflict ? 'caution' : 'faint' }, resolution),
  ]);
  const foundRows = found.map(({ job, label, what, at }) => [job, places([{ label, values: [what] }]), code(at)]);
  const jobRows = jobs.map(({ id, task, live, after, enforced, declared }) => [
    [
      id,
      live && [' ', h('span', { class: 'tag' }, w.live)],
      h('div', { class: 'task' }, task),
      after.length > 0 && places([{ label: w.after, values: after }]),
    ],
    places(enforced),
    declared.length > 0 && h('div', { class: 'caution' }, places(declared)),
  ]);
  return [
    overlaps.length > 0 && table('inventory', w.overlaps, w.overlapColumns, overlapRows),
    found.length > 0 && table('inventory', w.found, w.foundColumns, foundRows),
    table('inventory', w.inventory, w.inventoryColumns, jobRows),
    shared.length > 0 && h('p', { class: 'shared faint' }, w.shared, codes(shared)),
  ];
}
