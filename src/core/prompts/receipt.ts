import type { Objection } from '../conversation/conversation.ts';
import type { Deed } from '../conversation/deed.ts';
import { quote } from '../text.ts';
import { describeTime } from './items.ts';

function describeDeed(deed: Deed): string {
  switch (deed.did) {
    case 'started':
      return `started ${deed.jobs.join(', ')}`;
    case 'proposed':
      return `${deed.jobs.join(', ')} will start if the owner approves the card`;
    case 'asked-to-replace':
      return `${deed.paths.join(', ')} will be replaced if the owner approves the card`;
    case 'unsent':
      return `NOT sent, because Discord did not take them: ${deed.paths.join(', ')}`;
    case 'scheduled':
      return `scheduled ${deed.id}, next at ${describeTime(deed.next, deed.timeZone)}`;
    case 'refused':
      return `REFUSED ${deed.action}: ${deed.reason}`;
    case 'nothing':
      return 'nothing was done';
    case 'unbacked':
      return `NOT done, though you said so: ${deed.kinds.join(', ')}`;
    case 'unreadable':
      return `some ACTIONS could not be read, and did not run: ${deed.problem}`;
    default:
      return `${deed.did} ${('paths' in deed ? deed.paths : deed.ids).join(', ')}`;
  }
}

/** What the runtime did for a reply; empty when it asked for nothing. */
export const describeReceipt = (deeds: Deed[]): string =>
  deeds.length > 0 ? `Receipt: ${deeds.map(describeDeed).join('; ')}` : '';

/** Why a reply has come back, and what to do about it. */
export function describeObjection(objection: Objection): string {
  if (objection.kind === 'format') {
    return `Your reply was not posted, and none of its actions ran.\n${objection.problem}\nGive the whole reply again, mended.`;
  }
  const said = objection.mismatches.map(
    ({ kind, sentence }) => `${quote(sentence)}\nNo "${kind}" action backs that, or too few entries do.`,
  );
  return `Your reply was not posted, and none of its actions ran. You wrote:\n${said.join('\n')}
Give the whole reply again, with every action that it needs. If you meant no action, say so plainly and put {"none": "why"} in ACTIONS.`;
}
