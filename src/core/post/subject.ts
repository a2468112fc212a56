import { gist } from '../text.ts';
import type { Notice, NoticeOf } from './notice.ts';

/** The jobs that a yes to a plan's card starts. */
export const jobsOffered = ({ inventory, dropped = [] }: NoticeOf<'plan'>): string[] =>
  inventory.rows.map(({ id }) => id).filter((id) => !dropped.includes(id));

/** What a card is about, in ids and paths, which read alike in any language. */
export function subjectOf(notice: Notice): string {
  if (notice.kind === 'plan') return gist(jobsOffered(notice).join(', '));
  if (notice.kind === 'replace') return notice.order.path;
  if (notice.kind === 'set-aside') return notice.address.agent;
  if (notice.kind === 'credentials') return notice.backend;
  if (notice.kind === 'daily-cap') return notice.day;
  if ('patch' in notice) return notice.patch;
  return ('job' in notice && notice.job) || ('agent' in notice && notice.agent) || '';
}
