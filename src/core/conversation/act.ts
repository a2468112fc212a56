import type { Decision } from '../decision.ts';
import { passOnAnswers } from '../job/mail.ts';
import { cancel } from '../job/stop.ts';
import { proposePatches } from '../oversight/patch.ts';
import { relay } from '../oversight/relay.ts';
import { propose } from '../plan/propose.ts';
import type { Address } from '../post/room.ts';
import { setSchedules } from '../schedule/set.ts';
import type { Accepted, Turn } from './conversation.ts';
import { type Deed, refused } from './deed.ts';
import { wroteFiles } from './file-actions.ts';
import type { Legwork } from './legwork.ts';
import { sentFiles } from './send-files.ts';

/** Each action's rule. Those that start something are left out if the owner said stop while the files were being read. */
export function act(
  d: Decision,
  address: Address,
  { cause, items }: Turn,
  { actions, drafted }: Accepted,
  legwork: Legwork,
): Deed[] {
  const settled = [
    ...cancel(d, actions.cancel ?? []),
    ...wroteFiles(d, address, actions, legwork.files),
    ...sentFiles(legwork.enclosures),
  ];
  if (cause.halted) {
    const asked = (['spawn', 'schedule', 'patch_soul', 'message'] as const).filter((name) => actions[name]?.length);
    return [...settled, ...asked.map((name) => refused(name, 'The owner said stop.'))];
  }
  passOnAnswers(d, items, actions.message ?? []);
  return [
    ...settled,
    ...(drafted ? [propose(d, { origin: address, cause }, drafted, legwork.surveys)] : []),
    ...setSchedules(d, address, cause, actions.schedule ?? [], legwork.occurrences),
    ...proposePatches(d, address, cause, actions.patch_soul ?? [], legwork.diffs),
    ...relay(d, { agent: address.agent, address, cause }, actions.message ?? []),
  ];
}
