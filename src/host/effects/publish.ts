import type { EffectOf } from '../../core/effect.ts';
import type { Input } from '../../core/input.ts';
import type { Verdict } from '../../core/job/verdict.ts';
import type { Host } from '../host.ts';
import { survey } from './survey.ts';

const ATTACHED = { kinds: /\.(png|jpe?g|gif|webp|pdf|md|txt|csv|docx|xlsx|pptx)$/i, bytes: 4 * 2 ** 20, files: 4 };

/** Publishes a stage, and only then surveys the children, since they may work on what it has just published. */
export async function publish(host: Host, { job, report: { actions, drafted } }: EffectOf<'publish'>): Promise<Input> {
  const descendants = [...host.state().pastJobs.values()].filter(({ ancestors }) => ancestors.includes(job.id));
  const verdict = await host.workspace.publish(job.stage, {
    outputs: actions.outputs ?? [],
    appends: actions.append_files ?? [],
    delegated: descendants.flatMap(({ published }) => published),
  });
  const shown = job.scope.repo ? [] : worthAttaching(verdict);
  const enclosures = shown.length > 0 ? await host.workspace.enclose(job.stage, job.soul, shown) : [];
  const surveys = await survey(host, drafted?.ok ? drafted.drafts : []);
  return { type: 'published', job: job.id, verdict, enclosures: enclosures.filter((each) => 'file' in each), surveys };
}

const worthAttaching = ({ files }: Verdict): string[] =>
  files
    .filter(
      ({ status, path, bytes = 0 }) =>
        (status === 'verified' || status === 'unclaimed') &&
        bytes > 0 &&
        bytes <= ATTACHED.bytes &&
        ATTACHED.kinds.test(path),
    )
    .slice(0, ATTACHED.files)
    .map(({ path, savedAs }) => savedAs ?? path);
