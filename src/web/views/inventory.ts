import { scopeRows, sheetName } from '../../cards/scope.ts';
import type { View } from '../../cards/view.ts';
import type { Inventory, Overlap, Row } from '../../core/plan/plan.ts';
import { type Finding, shown } from '../../core/plan/scope.ts';
import type { InventoryView, Place } from '../wire.ts';

/** A job's targets, read from the rows of its card, so that both surfaces agree on what is enforced. */
function targetsOf({ scope }: Row, view: View, reachable: boolean): { enforced: Place[]; declared: Place[] } {
  const { enforced, declared } = view.w.plan;
  const targets = { enforced: [] as Place[], declared: [] as Place[] };
  let under = targets.declared;
  for (const { parts } of scopeRows([scope], view, reachable)) {
    const [label = '', ...values] = parts.map((part) => (typeof part === 'string' ? part : part.whole));
    if (label === enforced) under = targets.enforced;
    else if (label !== declared)
      under.push({
        label,
        values: values.map((value, place) => (place < values.length - 1 ? value.replace(/,$/, '') : value)),
      });
  }
  return targets;
}

function jobsAt(overlap: Overlap, { w: { plan } }: View): Place[] {
  const { jobs } = overlap;
  if (overlap.kind === 'same-file')
    return jobs.map((job, place) => ({ label: job, values: [overlap.places[place] ?? overlap.what] }));
  if (overlap.kind !== 'scan') return [{ label: '', values: jobs }];
  return [
    { label: plan.scanner, values: jobs.slice(0, 1) },
    { label: plan.writers, values: jobs.slice(1) },
  ];
}

function described(finding: Finding, { w: { plan } }: View): { label: string; what: string } {
  if ('target' in finding)
    return { label: finding.kind === 'write' ? plan.writes : plan.edits, what: shown(finding.target) };
  if ('sheet' in finding) return { label: plan.sheets, what: sheetName(finding.sheet).join(' ') };
  if ('path' in finding) return { label: plan.outside, what: finding.path };
  if ('name' in finding) return { label: plan.resources, what: finding.name };
  return { label: plan.unknown[finding.why], what: finding.what };
}

/** An inventory as tables, in the card's own words. */
export function inventoryView({ rows, live, overlaps, shared }: Inventory, view: View): InventoryView {
  const all = [...rows, ...live];
  const reachable = all.some(({ scope }) => scope.network);
  return {
    overlaps: overlaps.map((overlap) => ({
      what: overlap.what,
      resolution: view.w.plan.resolved[overlap.kind],
      jobs: jobsAt(overlap, view),
      conflict: overlap.kind !== 'same-folder',
    })),
    found: rows.flatMap(({ id, found }) =>
      found.map((finding) => ({ job: id, at: finding.at, ...described(finding, view) })),
    ),
    jobs: all.map((row, place) => ({
      id: row.id,
      task: row.task,
      after: row.after,
      live: place >= rows.length,
      ...targetsOf(row, view, reachable),
    })),
    shared,
  };
}
