import type { Decision } from '../decision.ts';
import type { Legwork } from '../input.ts';
import { cancel } from '../job/stop.ts';
import { caveats, followUp } from '../mismatch/alert.ts';
import type { Exchange } from '../oversight/oversight.ts';
import { proposePatches } from '../oversight/patch.ts';
import { relay, returnReply } from '../oversight/relay.ts';
import { propose } from '../plan/propose.ts';
import { headOf, post } from '../post/outbox.ts';
import { type Address, threadOf } from '../post/room.ts';
import { remembered } from '../prompts/items.ts';
import { describeReceipt } from '../prompts/turn.ts';
import { declared } from '../reply/actions.ts';
import { named, talkers } from '../roster.ts';
import { setSchedules } from '../schedule/set.ts';
import { clip } from '../text.ts';
import type { Accepted, Cause, Turn } from './conversation.ts';
import { type Deed, refused } from './deed.ts';
import { lookups, sentFiles, wroteFiles } from './file-actions.ts';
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
  const done = [
    ...act(d, address, cause, { ...reply, actions: { ...actions, message: out } }, legwork),
    ...looked.deeds,
    ...(reply.barred ?? []),
  ];
  if (asker && back.length > 0) done.push({ did: 'messaged', ids: [asker.sender.agent] });
  const deeds = [...done, ...caveats(reply, done)];

  const goesOn = closeExchanges(
    d,
    turn,
    out.map(({ to }) => reader(to)),
    looked.text !== undefined,
  );
  const place = goesOn && !items.some(({ from }) => from.kind === 'owner') ? threadOf(goesOn.id) : room;
  show(d, { agent, room: place }, turn, reply, deeds, legwork, order);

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

  const interim = looked.text !== undefined && back.length === 0;
  if (asker && !interim && !cause.halted) returnReply(d, { agent, address, cause }, asker, prose, back);
  const refusals = done.some(({ did }) => did === 'refused') && !reply.barred?.length ? (cause.refusals ?? 0) + 1 : 0;
  const wakes = looked.text !== undefined || (refusals > 0 && refusals <= REFUSALS);
  const sequel = { returnTo: interim ? asker?.id : undefined, occasion: items.find((item) => item.occasion)?.occasion };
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

/** Each action's rule. Those that start something are left out if the owner said stop while the files were being read. */
function act(d: Decision, address: Address, cause: Cause, { actions, drafted }: Accepted, legwork: Legwork): Deed[] {
  const harmless = [
    ...cancel(d, actions.cancel ?? []),
    ...wroteFiles(d, address, actions, legwork.files),
    ...sentFiles(legwork.enclosures),
  ];
  if (cause.halted) return drafted ? [...harmless, refused('spawn', 'The owner said stop.')] : harmless;
  return [
    ...harmless,
    ...(drafted ? [propose(d, { origin: address, cause }, drafted, legwork.surveys)] : []),
    ...setSchedules(d, address, cause, actions.schedule ?? [], legwork.occurrences),
    ...proposePatches(d, address, cause, actions.patch_soul ?? [], legwork.diffs),
    ...relay(d, { agent: address.agent, address, cause }, actions.message ?? []),
  ];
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
  const continuing = answered.filter(({ to }) => lookingUp || readers.includes(to));
  for (const exchange of answered)
    if (!continuing.includes(exchange)) d.record({ type: 'exchange.closed', exchange: exchange.id });
  return continuing[0];
}

function show(
  d: Decision,
  { agent, room }: Address,
  { items }: Turn,
  reply: Accepted,
  deeds: Deed[],
  { enclosures }: Legwork,
  order: number,
): void {
  const occasion = items.find((item) => item.occasion)?.occasion;
  const captions = (reply.actions.send_files ?? []).flatMap(({ caption }) => caption || []);
  const text = [reply.prose, ...captions].filter(Boolean).join('\n');
  const isIdleHeartbeat = occasion === 'heartbeat' && !/[\p{L}\p{N}]/u.test(text.replace(/heartbeat_ok/i, ''));
  const bookkeeping = deeds.every(({ did }) => did === 'read' || did === 'wrote' || did === 'appended');
  if (isIdleHeartbeat ? bookkeeping : !text && deeds.length === 0) return;

  const reminds =
    occasion === 'reminder' && !deeds.some(({ did }) => did === 'read' || did === 'started' || did === 'proposed');
  const betweenAgents = headOf(room) !== undefined && !items.some(({ from }) => from.kind === 'owner');
  const volume = reminds ? 'ping' : betweenAgents ? 'silent' : 'normal';
  post(d, room, { kind: 'said', agent, text, deeds, enclosures }, volume, { order, requested: reminds });
}

function rotateIfDue(d: Decision, key: string, contextTokens: number): void {
  const conversation = d.state.conversations.get(key);
  if (contextTokens >= d.state.settings.limits.contextTokens || (conversation?.mismatches ?? 0) >= CORRECTED_TURNS) {
    d.record({ type: 'conversation.rotated', conversation: key });
  }
}
