import { inert, shorten } from '../../cards/literal.ts';
import { scopeRows, sheetName } from '../../cards/scope.ts';
import type { View } from '../../cards/view.ts';
import { type Inventory, isConflict, type Overlap, type Row } from '../../core/plan/plan.ts';
import { type Finding, shown } from '../../core/plan/scope.ts';
import type { InventoryView, Place } from '../wire.ts';

/** A card's row has a comma after each value but the last, except between a sheet and its tab, which are one value. */
const listed = (parts: string[]): string[] =>
  parts.length > 1 && !parts[0]?.endsWith(',')
    ? [parts.join(' ')]
    : parts.map((part, place) => (place < parts.length - 1 ? part.slice(0, -1) : part));

/** A job's targets, read from the rows of its card, so that both surfaces agree on what is enforced. */
function targetsOf({ scope }: Row, view: View, reachable: boolean): { enforced: Place[]; declared: Place[] } {
  const { enforced, declared } = view.words.plan;
  const targets = { enforced: [] as Place[], declared: [] as Place[] };
  let under = targets.declared;
  for (const { parts } of scopeRows([scope], view, reachable)) {
    const [label = '', ...values] = parts.map((part) => (typeof part === 'string' ? part : inert(part.whole)));
    if (label === enforced) under = targets.enforced;
    else if (label !== declared) under.push({ label, values: listed(values) });
  }
  return targets;
}

function jobsAt(overlap: Overlap, { words: { plan } }: View): Place[] {
  const { jobs } = overlap;
  if (overlap.kind === 'same-file')
    return jobs.map((job, place) => ({ label: job, values: [inert(overlap.places[place] ?? overlap.what)] }));
  if (overlap.kind !== 'scan') return [{ label: '', values: jobs }];
  return [
    { label: plan.scanner, values: jobs.slice(0, 1).concat(overlap.alsoScanning ?? []) },
    { label: plan.writers, values: jobs.slice(1) },
  ];
}

function described(finding: Finding, { words: { plan } }: View): { label: string; what: string } {
  if ('target' in finding)
    return { label: finding.kind === 'write' ? plan.writes : plan.edits, what: shown(finding.target) };
  if ('sheet' in finding) return { label: plan.sheets, what: sheetName(finding.sheet).join(' ') };
  if ('path' in finding) return { label: plan.outside, what: finding.path };
  if ('name' in finding) return { label: plan.resources, what: finding.name };
  return { label: plan.unknown[finding.why], what: finding.what };
}

/** An inventory as tables, in the card's own words. As there, a character in a path that can't be seen is marked. */
export function inventoryView({ rows, live, overlaps, shared }: Inventory, view: View): InventoryView {
  const all = [...rows, ...live];
  const reachable = all.some(({ scope }) => scope.network);
  return {
    overlaps: overlaps.map((overlap) => ({
      what: inert(overlap.what),
      resolution: view.words.plan.resolved[overlap.kind],
      jobs: jobsAt(overlap, view),
      conflict: isConflict(overlap),
    })),
    found: rows.flatMap(({ id, found }) =>
      found.map((finding) => {
        const { label, what } = described(finding, view);
        return { job: id, label, what: inert(what), at: inert(finding.at) };
      }),
    ),
    jobs: all.map((row, place) => ({
      id: row.id,
      task: inert(shorten(row.task)),
      after: row.after,
      live: place >= rows.length,
      ...targetsOf(row, view, reachable),
    })),
    shared,
  };
}
