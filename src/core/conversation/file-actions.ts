import type { Done } from '../chore/chore.ts';
import type { Decision } from '../decision.ts';
import type { NoticeOf } from '../post/notice.ts';
import { card, post } from '../post/outbox.ts';
import type { Address } from '../post/room.ts';
import { REFUSED_BECAUSE } from '../prompts/verdict.ts';
import type { Actions } from '../reply/actions.ts';
import { type Deed, didWith, refused } from './deed.ts';
import type { FileOrder, FileResult } from './files.ts';
import { tell, tellNo } from './tell.ts';

/** A reply's writes and then its appends, in the order in which they are done. */
export const ordersOf = ({ write_files = [], append_files = [] }: Actions): FileOrder[] => [
  ...write_files.map((file) => ({ op: 'write' as const, ...file })),
  ...append_files.map((file) => ({ op: 'append' as const, ...file })),
];

/** Accounts for `write_files` and `append_files`. A file that the agent may not replace by itself takes a card. */
export function wroteFiles(d: Decision, from: Address, actions: Actions, results: FileResult[]): Deed[] {
  const refusals: Deed[] = [];
  for (const [index, order] of ordersOf(actions).entries()) {
    const result = results[index];
    if (result?.outcome === 'refused')
      refusals.push(refused(`${order.op}_files`, `${order.path}: ${REFUSED_BECAUSE[result.why]}`));
    else if (result?.outcome === 'exists') card(d, { kind: 'replace', from, order, version: result.version });
    else if (result) noteAuthor(d, from.agent, result);
  }
  const pathsOf = (outcome: FileResult['outcome'], op?: FileOrder['op']) =>
    results.filter((result) => result.outcome === outcome && (op ?? result.op) === result.op).map(({ path }) => path);
  return [
    ...didWith('wrote', pathsOf('done', 'write')),
    ...didWith('appended', pathsOf('done', 'append')),
    ...didWith('asked-to-replace', pathsOf('exists')),
    ...refusals,
  ];
}

/** Adding to someone else's file, or writing the bytes that it already has, does not make it the agent's to replace. */
function noteAuthor(d: Decision, agent: string, result: FileResult): void {
  if (result.outcome !== 'done') return;
  const { op, version, before } = result;
  const known = d.state.authored.get(version.key);
  const wasOwn = before === undefined || (known?.agent === agent && known.hash === before);
  if (wasOwn || (op === 'write' && before !== version.hash)) d.record({ type: 'file.authored', agent, version });
}

export function answerReplace(
  d: Decision,
  { from, order, version }: NoticeOf<'replace'>,
  yes: boolean,
  reason?: string,
): void {
  if (yes) return d.owe({ kind: 'replace', from, order, version });
  tellNo(d, from, `The owner said no to replacing ${order.path}. It is unchanged.`, reason);
}

/** The yes was for the version on the card. If the file has changed since, it is left alone. */
export function replaced(d: Decision, { id: key, chore: { from, order }, result: [result] }: Done<'replace'>): void {
  if (!result) return;
  noteAuthor(d, from.agent, result);
  post(d, from.room, { kind: 'replaced', key, result }, 'silent');
  tell(
    d,
    from,
    result.outcome === 'done'
      ? `The owner approved, and ${order.path} was replaced.`
      : `${order.path} was not replaced: it had changed since the card.`,
  );
}
