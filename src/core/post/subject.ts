import { gist } from '../text.ts';
import type { Notice } from './notice.ts';

/** What a card is about, in ids and paths, which read alike in any language. */
export function subjectOf(notice: Notice): string {
  if (notice.kind === 'plan') return gist(notice.inventory.rows.map(({ id }) => id).join(', '));
  if (notice.kind === 'replace') return notice.order.path;
  if (notice.kind === 'set-aside') return notice.address.agent;
  if (notice.kind === 'credentials') return notice.backend;
  if (notice.kind === 'daily-cap') return notice.day;
  if ('patch' in notice) return notice.patch;
  return ('job' in notice && notice.job) || ('agent' in notice && notice.agent) || '';
}
