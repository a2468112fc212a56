import { amend, put } from '../maps.ts';
import { type Address, keyOf } from '../post/room.ts';
import type { Facts, State } from '../state.ts';
import type { Accepted, Cause, Conversation, Item, Turn } from './conversation.ts';
import type { FileVersion } from './files.ts';

const IDLE_CONVERSATIONS = 200;
const HISTORY = 12;
const AUTHORED = 1000;
/** Notes wait for a turn that may never come, so only the latest are kept. Nothing that wakes the agent is dropped. */
const NOTES = 250;

type In = { conversation: string };

const change = (state: State, key: string, to: (conversation: Conversation) => Partial<Conversation>) => ({
  conversations: amend(state.conversations, key, to),
});

const changeTurn = (state: State, key: string, to: (turn: Turn) => Partial<Turn>) =>
  change(state, key, ({ turn }) => ({ turn: turn && { ...turn, ...to(turn) } }));

/** Makes room by forgetting the conversation that has been quiet for longest. */
function opened(state: State, address: Address): State['conversations'] {
  const conversations = new Map(state.conversations);
  if (conversations.size >= IDLE_CONVERSATIONS) {
    const idle = conversations.values().find(({ turn, inbox }) => !turn && !inbox.some((item) => item.cause));
    if (idle) conversations.delete(keyOf(idle));
  }
  return conversations.set(keyOf(address), { ...address, epoch: state.serial, corrected: 0, inbox: [], history: [] });
}

function withItem(inbox: Item[], item: Item): Item[] {
  const notes = inbox.filter(({ cause }) => !cause);
  return [...(notes.length < NOTES ? inbox : inbox.filter((kept) => kept !== notes[0])), item];
}

/** After a stop, the owner's own messages are still answered. Orders to act go, and the rest become notes. */
function halted(item: Item): Item[] {
  const { from, text, cause, only, occasion } = item;
  if (cause && from.kind === 'owner') return [{ ...item, cause: { ...cause, halted: true } }];
  return only || occasion ? [] : [{ from, text }];
}

export const conversationFacts = {
  'item.queued': (state: State, { to, item }: { to: Address; item: Item }) => {
    const conversations = state.conversations.has(keyOf(to)) ? state.conversations : opened(state, to);
    return { conversations: amend(conversations, keyOf(to), ({ inbox }) => ({ inbox: withItem(inbox, item) })) };
  },
  /** `taken` has indexes into the inbox. */
  'turn.opened': (state: State, { conversation, taken, cause }: In & { taken: number[]; cause: Cause }) =>
    change(state, conversation, ({ inbox }) => {
      const indexes = new Set(taken);
      return {
        turn: { items: inbox.filter((_, index) => indexes.has(index)), cause, rejected: [], mishaps: 0 },
        inbox: inbox.filter((_, index) => !indexes.has(index)),
      };
    }),
  'turn.started': (state: State, { conversation, run }: In & { run: NonNullable<Turn['run']> }) =>
    changeTurn(state, conversation, () => ({ run })),
  /** The run gave no reply, and is to be taken again. */
  'turn.deferred': (state: State, { conversation, mishap }: In & { mishap: boolean }) =>
    changeTurn(state, conversation, ({ mishaps }) => ({ run: undefined, mishaps: mishaps + Number(mishap) })),
  'reply.rejected': (state: State, { conversation, rejection }: In & { rejection: Turn['rejected'][number] }) =>
    changeTurn(state, conversation, ({ rejected }) => ({ run: undefined, rejected: [...rejected, rejection] })),
  'reply.accepted': (state: State, { conversation, reply }: In & { reply: Accepted }) =>
    changeTurn(state, conversation, () => ({ run: undefined, reply })),
  'turn.closed': (state: State, { conversation: key, heard, said }: In & { heard: string; said: string }) => {
    const conversation = state.conversations.get(key);
    if (!conversation) return {};
    const corrected = conversation.corrected + Number(conversation.turn?.rejected.length !== 0);
    const history = [...conversation.history, { heard, said }].slice(-HISTORY);
    return {
      conversations: put(state.conversations, key, { ...conversation, turn: undefined, corrected, history }, Infinity),
    };
  },
  'conversation.rotated': (state: State, { conversation, forget }: In & { forget?: true }) =>
    change(state, conversation, ({ history }) => ({
      epoch: state.serial,
      corrected: 0,
      history: forget ? [] : history,
    })),
  'conversation.halted': (state: State, { conversation }: In) =>
    change(state, conversation, ({ inbox, turn }) => ({
      inbox: inbox.flatMap(halted),
      turn: turn && { ...turn, cause: { ...turn.cause, halted: true } },
    })),
  /** The items of a chain that the owner ended become notes. */
  'conversation.released': (state: State, { conversation, chain }: In & { chain: string }) =>
    change(state, conversation, ({ inbox }) => ({
      inbox: inbox.map((item) => (item.cause?.chain === chain ? { from: item.from, text: item.text } : item)),
    })),
  'conversation.unscheduled': (state: State, { conversation, schedule }: In & { schedule: string }) =>
    change(state, conversation, ({ inbox, turn }) => {
      const isRun = ({ cause, occasion }: Item) => occasion !== undefined && cause?.schedule === schedule;
      const isHeld = turn && !turn.run && !turn.reply && turn.items.some(isRun);
      return {
        turn: isHeld ? undefined : turn,
        inbox: [...(isHeld ? turn.items : []), ...inbox].filter((item) => !isRun(item)),
      };
    }),
  'file.authored': (state: State, { agent, version }: { agent: string; version: FileVersion }) => ({
    authored: put(state.authored, version.key, { ...version, agent }, AUTHORED),
  }),
} satisfies Facts;
