import type { Accepted, Cause, Objection } from '../conversation/conversation.ts';
import type { Deed } from '../conversation/deed.ts';
import { byOwner, tell } from '../conversation/tell.ts';
import type { Decision } from '../decision.ts';
import { noteCorrection, noteTrouble, wakeOverseer } from '../oversight/health.ts';
import type { NoticeOf } from '../post/notice.ts';
import { card, post } from '../post/outbox.ts';
import { type Address, keyOf, type Room } from '../post/room.ts';
import { quote } from '../text.ts';

/** What a receipt has to add about a reply that review was not content with. */
export function caveats({ objection, actions }: Accepted, deeds: Deed[]): Deed[] {
  if (objection?.kind === 'mismatch') return [{ did: 'unbacked', kinds: objection.mismatches.map(({ kind }) => kind) }];
  if (objection?.kind === 'format') return [{ did: 'unreadable', problem: objection.problem }];
  return actions.none !== undefined && deeds.length === 0 ? [{ did: 'nothing' }] : [];
}

type Spoken = {
  agent: string;
  room: Room;
  /** Who can make up for missing actions. */
  address: Address;
  cause: Cause;
  reply: Accepted;
  earlier: Objection[];
  deeds: Deed[];
};

/** Tells people what came of a correction: silently when it worked, with an alert and the overseer when it did not. */
export function followUp(d: Decision, { agent, room, address, cause, reply, earlier, deeds }: Spoken): void {
  const { objection } = reply;
  if (objection?.kind === 'mismatch') {
    const { mismatches } = objection;
    card(d, {
      kind: 'alert',
      agent,
      address: { agent: address.agent, room: address.room },
      mismatches,
      deeds,
      relayed: cause.relayed,
    });
    noteTrouble(d, { kind: 'unbacked', who: agent, detail: mismatches.map(({ sentence }) => sentence).join(' / ') });
    wakeOverseer(d, cause);
  } else if (objection) {
    noteTrouble(d, { kind: 'unreadable', who: agent, detail: objection.problem }, cause);
  } else {
    const mismatches = earlier.flatMap((each) => (each.kind === 'mismatch' ? each.mismatches : []));
    if (mismatches.length === 0 || deeds.some(({ did }) => did === 'nothing')) return;
    post(d, room, { kind: 'corrected', agent, mismatches }, 'silent');
    noteCorrection(d, agent, cause);
  }
}

/** ✅ on an alert asks again, in a fresh context, for the missing actions only. */
export function answerAlert(d: Decision, { address, mismatches, relayed }: NoticeOf<'alert'>, yes: boolean): void {
  const said = mismatches.map(({ kind, sentence }) => `${quote(sentence)}\nMissing: ${kind}`).join('\n');
  if (!yes)
    return tell(d, address, `This was said and never done. The owner has dismissed it, so leave it undone:\n${said}`);
  d.record({ type: 'conversation.rotated', conversation: keyOf(address) });
  const only = mismatches.map(({ kind }) => kind);
  const ask =
    'The owner wants it done. Give the missing actions now, and only those: whatever the receipt listed has already run.';
  tell(d, address, `This was said and never done:\n${said}\n${ask}`, { ...byOwner(d), relayed }, { only });
}
