import type { Decision } from '../decision.ts';
import { caveats, followUp } from '../mismatch/alert.ts';
import { logRun } from '../oversight/activity.ts';
import { closeExchanges, sortLetters } from '../oversight/exchange.ts';
import { returnReply } from '../oversight/relay.ts';
import { type Address, threadOf } from '../post/room.ts';
import { remembered } from '../prompts/items.ts';
import { describeReceipt } from '../prompts/receipt.ts';
import { clip } from '../text.ts';
import { act } from './act.ts';
import type { Item, Turn } from './conversation.ts';
import { type Deed, didTo } from './deed.ts';
import type { Legwork } from './legwork.ts';
import { lookUp } from './lookups.ts';
import { rotateIfDue } from './rotate.ts';
import { show } from './show.ts';
import { tell } from './tell.ts';

/** An agent whose actions were refused this often in a row is told why, but not given another turn for it. */
const REFUSALS = 2;
const REMEMBERED_REPLY = 2000;

/** Runs an accepted reply's actions, posts its prose with the receipt, and closes the turn. */
export function answer(d: Decision, key: string, legwork: Legwork): void {
  const conversation = d.state.conversations.get(key);
  const turn = conversation?.turn;
  const reply = turn?.reply;
  if (!conversation || !turn || !reply) return;
  const { agent, room } = conversation;
  const address = { agent, room };
  const { cause, items } = turn;
  const { actions, prose, raw, contextTokens, objection, barred = [] } = reply;
  const earlier = turn.rejected.map((each) => each.objection);
  // The prose is posted last, when the receipt is known, and shown before the cards that its actions make.
  const order = d.state.serial;

  const { asker, back, out } = sortLetters(d.state, items, actions.message ?? []);
  const looked = lookUp(d.state, actions, legwork);
  const lookingUp = looked.text !== undefined;
  const done = [
    ...act(d, address, turn, { ...reply, actions: { ...actions, message: out } }, legwork),
    ...looked.deeds,
    ...barred,
    ...didTo('messaged', asker && back.length > 0 ? [asker.sender.agent] : []),
  ];
  const deeds = [...done, ...caveats(reply, done)];

  const goesOn = closeExchanges(d, items, out, lookingUp);
  const shownIn = goesOn && !items.some(({ from }) => from.kind === 'owner') ? threadOf(goesOn.id) : room;
  const { enclosures } = legwork;
  const pinged = show(d, { agent, room: shownIn }, turn, { reply, deeds, enclosures, order, lookingUp });

  logRun(d, agent, { raw, contextTokens, actions, deeds, fault: objection }, earlier.length === 0);
  const said = `${clip(prose, REMEMBERED_REPLY)}\n${describeReceipt(deeds)}`.trim();
  d.record({ type: 'turn.closed', conversation: key, heard: remembered(items), said });

  // An agent that is still looking things up answers its asker in a later turn.
  const interim = lookingUp && back.length === 0;
  if (asker && !interim && !cause.halted) returnReply(d, { agent, address, cause }, asker, prose, back);
  tellReceipt(d, address, turn, deeds, looked.text, {
    returnTo: interim ? asker?.id : undefined,
    occasion: pinged ? undefined : items.find((item) => item.occasion)?.occasion,
    answer: items.findLast((item) => item.answer)?.answer,
  });
  if (!cause.halted) followUp(d, { agent, room: shownIn, address, cause, reply, earlier, deeds });
  rotateIfDue(d, key, contextTokens);
}

/** What it has `found`, or a refusal that it can mend, gives the agent another turn, which inherits `sequel` from this one. */
function tellReceipt(
  d: Decision,
  address: Address,
  { cause, reply }: Turn,
  deeds: Deed[],
  found: string | undefined,
  sequel: Partial<Item>,
): void {
  if (deeds.length === 0) return;
  const text = [describeReceipt(deeds), found].filter(Boolean).join('\n\n');
  const isMendable = deeds.some(({ did }) => did === 'refused') && !reply?.barred?.length;
  const refusals = isMendable ? (cause.refusals ?? 0) + 1 : 0;
  if (found !== undefined || (isMendable && refusals <= REFUSALS))
    tell(d, address, text, { ...cause, refusals }, sequel);
  else tell(d, address, text);
}
