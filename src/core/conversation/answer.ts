import type { Decision } from '../decision.ts';
import type { Legwork } from '../input.ts';
import { caveats, followUp } from '../mismatch/alert.ts';
import type { Exchange } from '../oversight/oversight.ts';
import { returnReply } from '../oversight/relay.ts';
import { threadOf } from '../post/room.ts';
import { remembered } from '../prompts/items.ts';
import { describeReceipt } from '../prompts/turn.ts';
import { declared } from '../reply/actions.ts';
import { named, talkers } from '../roster.ts';
import type { State } from '../state.ts';
import { clip } from '../text.ts';
import { act } from './act.ts';
import type { Turn } from './conversation.ts';
import { lookups } from './file-actions.ts';
import { show } from './show.ts';
import { tell } from './tell.ts';

export const NO_LEGWORK: Legwork = {
  files: [],
  readings: [],
  enclosures: [],
  surveys: [],
  occurrences: [],
  inspections: [],
  diffs: [],
};

/** A context starts afresh after this many of its turns needed a correction. */
const CORRECTED_TURNS = 2;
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
  const { cause, items } = turn;
  const address = { agent, room };
  const { actions, prose, raw, contextTokens } = reply;
  // The prose is posted last, when the receipt is known, and shown before the cards that its actions make.
  const order = d.state.serial;

  const asker = d.state.exchanges.get(items.find((item) => item.returnTo)?.returnTo ?? '');
  const reader = (to: string) => named(talkers(d.state.settings), to)?.id;
  const { back = [], out = [] } = Object.groupBy(actions.message ?? [], ({ to }) =>
    asker && reader(to) === asker.sender.agent ? 'back' : 'out',
  );
  const looked = lookups(d.state, actions, legwork);
  const lookingUp = looked.text !== undefined;
  const done = [
    ...act(d, address, turn, { ...reply, actions: { ...actions, message: out } }, legwork),
    ...looked.deeds,
    ...(reply.barred ?? []),
  ];
  if (asker && back.length > 0) done.push({ did: 'messaged', ids: [asker.sender.agent] });
  const deeds = [...done, ...caveats(reply, done)];

  const goesOn = closeExchanges(
    d,
    turn,
    out.map(({ to }) => reader(to)),
    lookingUp,
  );
  const place = goesOn && !items.some(({ from }) => from.kind === 'owner') ? threadOf(goesOn.id) : room;
  const { enclosures } = legwork;
  const pinged = show(d, { agent, room: place }, turn, { reply, deeds, enclosures, order, lookingUp });

  const earlier = turn.rejected.map(({ objection }) => objection);
  d.record({
    type: 'activity.logged',
    agent,
    activity: { at: d.now, raw, contextTokens, declared: declared(actions), deeds, fault: reply.objection },
    first: earlier.length === 0,
  });
  const receipt = describeReceipt(deeds);
  d.record({
    type: 'turn.closed',
    conversation: key,
    heard: remembered(items),
    said: `${clip(prose, REMEMBERED_REPLY)}\n${receipt}`.trim(),
  });

  const interim = lookingUp && back.length === 0;
  if (asker && !interim && !cause.halted) returnReply(d, { agent, address, cause }, asker, prose, back);
  const refusals = done.some(({ did }) => did === 'refused') && !reply.barred?.length ? (cause.refusals ?? 0) + 1 : 0;
  const wakes = lookingUp || (refusals > 0 && refusals <= REFUSALS);
  const occasion = pinged ? undefined : items.find((item) => item.occasion)?.occasion;
  const sequel = {
    returnTo: interim ? asker?.id : undefined,
    occasion,
    answer: items.findLast((item) => item.answer)?.answer,
  };
  if (receipt)
    tell(
      d,
      address,
      [receipt, looked.text].filter(Boolean).join('\n\n'),
      wakes ? { ...cause, refusals } : undefined,
      wakes ? sequel : {},
    );
  if (!cause.halted) followUp(d, { agent, room: place, address, cause, reply, earlier, deeds });
  rotateIfDue(d, key, contextTokens);
}

/** An exchange ends when its sender, having heard the answer, writes no further message. Gives one that goes on. */
function closeExchanges(
  d: Decision,
  { items }: Turn,
  readers: (string | undefined)[],
  lookingUp: boolean,
): Exchange | undefined {
  const answered = items.flatMap(
    ({ from }) => (from.kind === 'agent' && d.state.exchanges.get(from.exchange ?? '')) || [],
  );
  const continuing = answered.filter(({ id, to }) => lookingUp || readers.includes(to) || isUnanswered(d.state, id));
  for (const exchange of answered)
    if (!continuing.includes(exchange)) d.record({ type: 'exchange.closed', exchange: exchange.id });
  return continuing[0];
}

const isUnanswered = ({ conversations }: State, exchange: string): boolean =>
  conversations
    .values()
    .some(({ inbox, turn }) => [...inbox, ...(turn?.items ?? [])].some(({ returnTo }) => returnTo === exchange));

function rotateIfDue(d: Decision, key: string, contextTokens: number): void {
  const conversation = d.state.conversations.get(key);
  if (contextTokens >= d.state.settings.limits.contextTokens || (conversation?.corrected ?? 0) >= CORRECTED_TURNS) {
    d.record({ type: 'conversation.rotated', conversation: key });
  }
}
