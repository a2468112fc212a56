import type { Decision } from '../decision.ts';
import { revise } from '../post/outbox.ts';
import { describeReceipt } from '../prompts/receipt.ts';
import { type Deed, didWith, refused } from './deed.ts';
import type { Enclosure } from './files.ts';
import { tell } from './tell.ts';

/** Accounts for `send_files`. */
export function sentFiles(enclosures: Enclosure[]): Deed[] {
  const sent = enclosures.flatMap((each) => ('file' in each ? [each.path] : []));
  const failures = enclosures.flatMap((each) => ('error' in each ? [`${each.path}: ${each.error}`] : []));
  return [...didWith('sent', sent), ...failures.map((reason) => refused('send_files', reason))];
}

/** A receipt goes out with the files that it names. When some did not arrive, it is edited, and the agent is told. */
export function correctSent(d: Decision, id: string, attached: string[]): void {
  const post = d.state.posts.get(id);
  if (post?.notice.kind !== 'said' || post.shown) return;
  const { notice, room } = post;
  const { arrived = [], lost } = Object.groupBy(
    notice.enclosures.filter((each) => 'file' in each),
    ({ file }) => (attached.includes(file) ? 'arrived' : 'lost'),
  );
  if (!lost) return;
  const unsent = didWith(
    'unsent',
    lost.map(({ path }) => path),
  );
  const deeds = notice.deeds.flatMap((deed) => (deed.did === 'sent' ? [...sentFiles(arrived), ...unsent] : deed));
  revise(d, id, { ...notice, deeds, enclosures: arrived });
  tell(d, { agent: notice.agent, room }, `A correction to an earlier receipt. ${describeReceipt(unsent)}`);
}
