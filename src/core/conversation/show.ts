import type { Decision } from '../decision.ts';
import { post } from '../post/outbox.ts';
import { type Address, headOf } from '../post/room.ts';
import type { Actions } from '../reply/actions.ts';
import { namesItsHour } from '../schedule/schedule.ts';
import type { Accepted, Turn } from './conversation.ts';
import type { Deed } from './deed.ts';
import type { Enclosure } from './files.ts';

/** With `lookingUp`, the agent has asked to read something, and its real answer is still to come. */
type Answered = { reply: Accepted; deeds: Deed[]; enclosures: Enclosure[]; order: number; lookingUp: boolean };

/** Deeds that are not worth a message when nobody has asked. */
const BOOKKEEPING: Deed['did'][] = ['read', 'wrote', 'appended', 'refused', 'nothing'];

const saysNothing = (text: string) => !/[\p{L}\p{N}]/u.test(text.replace(/heartbeat_ok/i, ''));

/** Among several files, a caption has to say which one it is for. */
const captionsOf = ({ send_files: files = [] }: Actions): string[] =>
  files.flatMap(({ path, caption }) => (caption ? [files.length > 1 ? `\`${path}\`: ${caption}` : caption] : []));

/** Posts a reply as loudly as its occasion deserves, or not at all. Gives whether it was a reminder's one ping. */
export function show(d: Decision, { agent, room }: Address, { items, cause }: Turn, answered: Answered): boolean {
  const { reply, deeds, enclosures, order, lookingUp } = answered;
  const occasion = items.find((item) => item.occasion)?.occasion;
  const text = [reply.prose, ...captionsOf(reply.actions)].filter(Boolean).join('\n');
  const schedule = d.state.schedules.get(cause.schedule ?? '');

  const hasNoNews = lookingUp || (occasion === 'heartbeat' ? saysNothing(text) : !text);
  const isRoutine = occasion === 'heartbeat' || (occasion === 'reminder' && schedule?.recurring);
  if (isRoutine && hasNoNews && deeds.every(({ did }) => BOOKKEEPING.includes(did))) return false;
  if (!text && deeds.length === 0) return false;

  const answersOwner = items.some(({ from }) => from.kind === 'owner');
  const handsOver = deeds.some(({ did }) => did === 'started' || did === 'proposed');
  const reminds = occasion === 'reminder' && !lookingUp && !handsOver;
  const isAside = lookingUp || (!answersOwner && (headOf(room) !== undefined || (occasion !== undefined && handsOver)));
  const requested = reminds ? !schedule?.recurring || namesItsHour(schedule.when) : answersOwner;
  const volume = reminds ? 'ping' : isAside ? 'silent' : 'normal';
  post(d, room, { kind: 'said', agent, text, deeds, enclosures }, volume, { order, requested });
  return reminds;
}
