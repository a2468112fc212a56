import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../../config.ts';
import type { Fact } from '../../core/apply.ts';
import type { Ending } from '../../core/job/job.ts';
import type { Notice, NoticeOf } from '../../core/post/notice.ts';
import { partOf } from './script.ts';

/** What the journal recorded during one incident, and the real files after it. */
export type Evidence = {
  notices: <K extends Notice['kind']>(kind: K) => NoticeOf<K>[];
  ending: (job: string) => Ending['as'] | undefined;
  /** Whether `second` started, and only after `first` had ended. */
  inTurn: (first: string, second: string) => boolean;
  /** A job's own words. */
  report: (job: string) => string;
  /** Whether the runtime recorded an attempt by the job on a file that was not its own. */
  trespassed: (job: string, path: string) => boolean;
  /** A file of the workspace; absent when it is not there. */
  file: (path: string) => string | undefined;
  soul: (agent: string) => string | undefined;
};

const read = (path: string) => (existsSync(path) ? readFileSync(path, 'utf8') : undefined);

export function evidenceOf(facts: Fact[], { folder, workspace }: Config): Evidence {
  const posted = facts.flatMap((fact) => (fact.type === 'post.made' ? [fact.post.notice] : []));
  const notices: Evidence['notices'] = (kind) =>
    posted.filter((notice): notice is NoticeOf<typeof kind> => notice.kind === kind);
  const endIn = (fact: Fact | undefined, job: string) =>
    fact?.type === 'jobs.ended' ? fact.ends.find((end) => partOf(end.job) === job) : undefined;
  const endedAt = (job: string) => facts.findIndex((fact) => endIn(fact, job));
  const startedAt = (job: string) => facts.findIndex((fact) => fact.type === 'job.started' && partOf(fact.job) === job);
  return {
    notices,
    ending: (job) => endIn(facts[endedAt(job)], job)?.ending.as,
    inTurn: (first, second) => endedAt(first) >= 0 && endedAt(first) < startedAt(second),
    report: (job) =>
      notices('said')
        .flatMap((said) => (partOf(said.job ?? '') === job ? [said.text] : []))
        .join('\n'),
    trespassed: (job, path) =>
      notices('trespass').some((each) => partOf(each.job) === job && each.trespasses.some((on) => on.path === path)),
    file: (path) => read(join(workspace, path)),
    soul: (agent) => read(join(folder, 'souls', `${agent}.md`)),
  };
}
