import { stripVTControlCharacters } from 'node:util';
import type { Branch } from '../../core/job/verdict.ts';
import { compose, say, unlisted, withQuote } from '../compose.ts';
import { code, linesOf } from '../literal.ts';
import { quoted, row, section, whole } from '../table.ts';
import type { Renderers } from './renderers.ts';

/** A check says at its end what went wrong. */
const LAST_LINES = 8;

const short = (commit: string) => code(commit.slice(0, 10));
const isDeletion = ({ change }: Branch['changes'][number]) => change === 'deleted';

export const mergeNotices: Renderers<'merge' | 'merged'> = {
  merge({ job, repo, branch, check }, view) {
    const { merge } = view.words;
    const { name, into, commit, changes, changeCount, patchFile } = branch;
    const deletions = changes.filter(isDeletion);
    const rows = [...deletions, ...changes.filter((change) => !isDeletion(change))].map(
      ({ path, change, added, removed }) => row(0, merge.change[change], whole(path), whole(`+${added} -${removed}`)),
    );
    const output = check.state === 'failed' ? stripVTControlCharacters(check.output).trim() : '';
    const tail = linesOf(output).slice(-LAST_LINES).join('\n');
    const deleted = `${deletions.length}${deletions.length === changes.length && changeCount > changes.length ? '+' : ''}`;
    const message = compose(view, {
      lines: [
        merge.ask(code(name), code(into), deletions.length > 0 ? deleted : undefined, merge.check[check.state]),
        merge.commit(code(repo), short(commit), changeCount),
      ],
      sections: [
        [...rows, ...unlisted(changeCount - rows.length, view)],
        section(merge.output, output ? quoted(tail) : []),
      ],
      file: 'changes.txt',
      attachments: [
        { name: `${job.replace(/[^\p{L}\p{N}_-]/gu, '_').slice(0, 80)}.patch`, file: patchFile },
        ...(tail === output ? [] : [{ name: 'check.txt', text: output }]),
      ],
    });
    return { ...message, legend: merge.legend };
  },

  merged({ job, into, result }, view) {
    const { merge } = view.words;
    if (result.state === 'merged') return say(merge.merged(code(job), code(into), short(result.commit)));
    const lines = [merge[result.state](code(job), code(into))];
    if (result.state === 'failed') return withQuote(view, lines, result.reason);
    return compose(view, { lines, sections: [result.paths.map((path) => row(0, whole(path)))], file: 'files.txt' });
  },
};
