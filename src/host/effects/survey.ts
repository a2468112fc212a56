import type { Draft } from '../../core/plan/plan.ts';
import type { Survey } from '../../core/plan/scope.ts';
import { type Host, soulOf } from '../host.ts';

/** Resolves each job's places, and reads its prompt, soul and scripts for more. */
export async function survey(host: Host, drafts: Draft[]): Promise<Survey[]> {
  if (drafts.length === 0) return [];
  const gone = drafts.find(({ soul }) => !host.souls.all().some(({ id }) => id === soul));
  if (gone) return drafts.map(() => ({ ok: false, reason: `The soul ${gone.soul} has been removed.` }));
  return host.workspace.survey(
    drafts.map(({ prompt, soul: id, writes, edits, scans, repo }) => {
      const { text, line } = soulOf(host, id);
      return { prompt, soul: { file: `souls/${id}.md`, text, line }, writes, edits, scans, repo };
    }),
  );
}
