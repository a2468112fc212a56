import { type Inventory, isConflict, type Overlap, type Row as Planned } from '../../core/plan/plan.ts';
import { type Finding, shown } from '../../core/plan/scope.ts';
import { jobsOffered } from '../../core/post/subject.ts';
import { compose } from '../compose.ts';
import { code, shorten } from '../literal.ts';
import { scopeRows, sheetName } from '../scope.ts';
import { countsText, endingRows, endingText } from '../status.ts';
import { each, labelled, quoted, row, type Row, section, whole } from '../table.ts';
import type { View } from '../view.ts';
import type { Renderers } from './renderers.ts';

const idsOf = (rows: Planned[]) => rows.map(({ id }) => id);

function overlapRows(overlap: Overlap, { words: { plan } }: View): Row[] {
  const { kind, what, jobs } = overlap;
  const head = [row(0, whole(what)), row(1, plan.resolved[kind])];
  if (overlap.kind === 'same-file')
    return [...head, ...jobs.map((job, index) => row(2, whole(`${job}:`), whole(overlap.places[index] ?? what)))];
  if (overlap.kind !== 'scan') return [...head, row(2, each(jobs))];
  const scanners = jobs.slice(0, 1).concat(overlap.alsoScanning ?? []);
  return [...head, row(2, plan.scanner, each(scanners)), row(2, plan.writers, each(jobs.slice(1)))];
}

function findingRow(finding: Finding, { words: { plan } }: View): Row {
  switch (finding.kind) {
    case 'write':
    case 'edit':
      return row(1, finding.kind === 'write' ? plan.writes : plan.edits, whole(shown(finding.target)));
    case 'outside':
      return row(1, plan.outside, whole(finding.path));
    case 'sheet':
      return row(1, plan.sheets, sheetName(finding.sheet).map(whole));
    case 'resource':
      return row(1, plan.resources, whole(finding.name));
    case 'unknown':
      return row(1, plan.unknown[finding.why], whole(finding.what));
  }
}

/** What nobody declared, under each job's id, with where it was found. */
const foundRows = (rows: Planned[], view: View): Row[] =>
  rows.flatMap(({ id, found }) => [
    ...(found.length > 0 ? [row(0, whole(id))] : []),
    ...found.flatMap((finding) => [findingRow(finding, view), row(3, view.words.plan.foundAt, whole(finding.at))]),
  ]);

/** Every job in `full`, or its `targets` without its task, or all the jobs' targets `together`. */
type Form = 'full' | 'targets' | 'together';

function sectionsOf(inventory: Inventory, view: View, form: Form): Row[][] {
  const { rows, live, shared } = inventory;
  const { plan } = view.words;
  const reachable = [...rows, ...live].some(({ scope }) => scope.network);
  const targets = (jobs: Planned[]) =>
    scopeRows(
      jobs.map(({ scope }) => scope),
      view,
      reachable,
    );
  const one = (job: Planned) => [
    row(0, whole(job.id)),
    ...(form === 'full' ? quoted(shorten(job.task), 1) : []),
    ...labelled(1, plan.after, each(job.after)),
    ...targets([job]),
  ];
  const ids = (jobs: Planned[]) => labelled(0, '', each(idsOf(jobs)));
  return [
    section(plan.jobs, form === 'together' ? ids(rows) : rows.flatMap(one)),
    section(plan.together, form === 'together' ? targets(rows) : []),
    section(plan.live, form === 'full' ? live.flatMap(one) : ids(live)),
    section(
      plan.shared,
      shared.map((folder) => row(0, whole(folder))),
    ),
  ];
}

export const planNotices: Renderers<'plan' | 'plan-ended'> = {
  plan(notice, view) {
    const { by, inventory, replaces, granted, dropped } = notice;
    const { plan, common } = view.words;
    const { rows, live, asks, overlaps, sandboxed } = inventory;
    const offered = jobsOffered(notice);
    const jobs = view.list(offered, 80);
    const conflicts = overlaps.filter(isConflict).length;
    const warnings = [
      section(
        plan.overlaps,
        overlaps.flatMap((overlap) => overlapRows(overlap, view)),
      ),
      section(plan.found, foundRows(rows, view)),
    ];
    const inForm = (form: Form) => [...warnings, ...sectionsOf(inventory, view, form)];
    const message = compose(view, {
      lines: [
        asks.length > 0 ? plan.ask(offered.length, jobs, conflicts) : plan.started(rows.length, jobs),
        replaces && plan.replaces,
        dropped && plan.dropped(view.list(dropped, 200)),
        plan.by(view.agent(by)),
        asks.length > 0 && plan.because(common.all(asks.map((ask) => plan.asks[ask]))),
        granted !== undefined && plan.granted(code(granted)),
        overlaps.length === 0 && rows.length + live.length > 1 && plan.noOverlap,
        !sandboxed && plan.noSandbox,
      ],
      sections: inForm('full'),
      briefer: [() => inForm('targets'), () => inForm('together')],
      file: 'inventory.txt',
    });
    if (asks.length === 0) return message;
    return { ...message, legend: { ...plan.legend, always: asks.includes('relayed') ? undefined : plan.always } };
  },

  'plan-ended'({ results, ms }, view) {
    const good = results.filter(({ ending }) => ending.as === 'verified');
    const rows = [...results.filter(({ ending }) => ending.as !== 'verified'), ...good].flatMap(
      ({ job, ending, counts }) => [
        row(0, whole(`${job}:`), endingText(ending, view)),
        ...endingRows(ending, view, 1, 120),
        ...labelled(1, view.words.job.files, [countsText(counts, view)].filter(Boolean)),
      ],
    );
    const jobs = view.list(
      results.map(({ job }) => job),
      60,
    );
    const head = view.words.plan.ended(good.length, results.length, view.duration(ms), jobs);
    // When all went as planned the first line says it all, and each verdict has the files.
    const isPlain =
      good.length === results.length &&
      results.every(({ counts }) => !counts.deleted && !counts.kept && !counts.refused);
    return compose(view, { lines: [head], sections: isPlain ? [] : [rows], file: 'results.txt' });
  },
};
