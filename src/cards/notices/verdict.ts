import type { FileVerdict } from '../../core/job/verdict.ts';
import { attach, compose, unlisted } from '../compose.ts';
import { code } from '../literal.ts';
import { countsText, endingRows, endingText } from '../status.ts';
import { each, labelled, row, type Row, whole } from '../table.ts';
import type { View } from '../view.ts';
import type { Renderers } from './renderers.ts';

const fileRows = ({ path, status, savedAs, clash, why }: FileVerdict, { words: { job } }: View): Row[] => [
  row(0, job.file[status], whole(path)),
  ...(savedAs === undefined ? [] : [row(2, clash ? job.bothKept : job.savedAs, whole(savedAs))]),
  ...(why ? [row(2, job.refusal[why])] : []),
  ...(status === 'kept' ? [row(2, job.notDeleted)] : []),
];

export const verdictNotices: Renderers<'verdict' | 'trespass' | 'clash' | 'undone'> = {
  verdict({ job, ending, verdict, enclosures }, view) {
    const words = view.words.job;
    const { files = [], counts = {}, branch } = verdict ?? {};
    const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
    const unread = enclosures.flatMap((enclosure) => ('error' in enclosure ? [enclosure.path] : []));
    const listed = new Set(files.map(({ path }) => path));
    const isListed =
      ending?.as === 'unverified' && ending.unmet.length > 0 && ending.unmet.every((path) => listed.has(path));
    return compose(view, {
      lines: [
        ending ? words.verdict(code(job), endingText(ending, view)) : words.verdictSoFar(code(job)),
        !verdict && words.nothingPublished,
        verdict && total + files.length === 0 && !branch && words.noFiles,
        files.length > 5 && `${words.files} ${countsText(counts, view)}`,
        branch && words.branch(code(branch.name), branch.changeCount),
        unread.length > 0 && words.notAttached(view.list(unread)),
      ],
      sections: [
        [...files.flatMap((file) => fileRows(file, view)), ...unlisted(total - files.length, view)],
        ending && !isListed ? endingRows(ending, view) : [],
      ],
      file: 'verdict.txt',
      attachments: attach(enclosures),
    });
  },

  trespass({ job, trespasses, count }, view) {
    const words = view.words.job;
    const rows = trespasses.map(({ path, tried }) => row(0, words.tried[tried], whole(path)));
    return compose(view, {
      lines: [words.trespass(code(job), count)],
      sections: [[...rows, ...unlisted(count - rows.length, view)]],
      file: 'attempts.txt',
    });
  },

  clash: ({ job, files }, view) =>
    compose(view, {
      lines: [view.words.job.clash(code(job), files.length)],
      sections: [files.flatMap((file) => fileRows(file, view))],
      file: 'clashes.txt',
    }),

  undone({ what, result: { restored, removed, skipped }, repo }, view) {
    const words = view.words.job.undo;
    const changed = restored.length + removed.length;
    const head = changed === 0 ? words.nothing : skipped.length > 0 ? words.partly : words.done;
    const why = repo === undefined ? changed + skipped.length === 0 && words.noRecord : words.branchStays(code(repo));
    return compose(view, {
      lines: [head(code(what)), why],
      sections: [
        labelled(0, words.skipped, each(skipped)),
        labelled(0, words.restored, each(restored)),
        labelled(0, words.removed, each(removed)),
      ],
      file: 'undone.txt',
    });
  },
};
