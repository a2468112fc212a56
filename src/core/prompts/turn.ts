import type { Conversation, Item, Turn } from '../conversation/conversation.ts';
import type { Job } from '../job/job.ts';
import { overseerOf } from '../roster.ts';
import type { State } from '../state.ts';
import { clip, gist, quote } from '../text.ts';
import { handOver, section, slips } from './hand-over.ts';
import { describeItems, describeTime } from './items.ts';
import { describeObjection } from './receipt.ts';

/** How much of each is carried into a context, in characters. */
const CARRIED = { memory: 12_000, tasks: 6000, notes: 100_000 };

const RULE =
  'Answer as ---RESPONSE---, prose, ---ACTIONS---, one JSON object, ---END---. Whatever you say that you are doing must be in that JSON.';

export type Memory = { memory: string; tasks: string };

const PHASES: Record<Job['phase'], string> = {
  proposed: "waiting for the owner's approval",
  queued: 'queued',
  running: 'running',
  publishing: 'running',
  waiting: 'waiting for its children',
  asking: "waiting for the owner's answer",
  paused: 'waiting for the owner',
};

/** The file within its budget. A cut is stated, so that the agent never rewrites a file from half of it. */
function carried(name: string, text: string, most: number): string {
  if (!text.trim()) return `Your ${name} is empty.`;
  const cut =
    text.length > most
      ? `\n(Only the first ${most} of ${text.length} characters. Read it whole before you replace it, and shorten it.)`
      : '';
  return `Your ${name}:\n${quote(clip(text.trimEnd(), most))}${cut}`;
}

const describeMemory = ({ memory, tasks }: Memory): string[] => [
  carried('MEMORY.md', memory, CARRIED.memory),
  carried('TASKS.md', tasks, CARRIED.tasks),
];

/** Short notes stay whole, and long ones share what is left. A job's verdict comes before its report, so the report is cut. */
function fitted(items: Item[]): Item[] {
  const sizes = items.flatMap(({ cause, text }) => (cause ? [] : [text.length])).sort((a, b) => b - a);
  let room = CARRIED.notes;
  while (sizes.length > 0 && (sizes.at(-1) ?? 0) <= room / sizes.length) room -= sizes.pop() ?? 0;
  const share = sizes.length > 0 ? Math.floor(room / sizes.length) : Infinity;
  return items.map((item) => (item.cause ? item : { ...item, text: clip(item.text, share) }));
}

/**
 * The text of one model run. A `fresh` context gets the hand-over, and `memory` is given
 * whenever the context has not seen it as it now is.
 */
export function describeTurn(
  state: State,
  conversation: Conversation,
  turn: Turn,
  given: { fresh: boolean; memory?: Memory; now: number },
): string {
  const last = turn.rejected.at(-1);
  const objection = last ? [`[runtime]\n${describeObjection(last.objection)}`] : [];
  if (last && !given.fresh) return [...objection, RULE].join('\n\n');

  const keepsMemory =
    conversation.agent !== overseerOf(state.settings)?.id || given.memory?.memory || given.memory?.tasks;
  const jobs = [...state.jobs.values()].map(({ id, phase, prompt }) => `${id} (${PHASES[phase]}): ${gist(prompt, 80)}`);
  const facts = [
    `[runtime]\nIt is ${describeTime(given.now, state.settings.timeZone)}.${jobs.length > 0 ? '' : ' No job is live.'}`,
    ...section('Live jobs', jobs),
    ...(given.memory && keepsMemory ? describeMemory(given.memory) : []),
    ...(given.fresh ? handOver(state, conversation) : []),
    ...(given.fresh && turn.items.some(({ returnTo }) => returnTo) ? slips(state, conversation.agent) : []),
  ];
  const draft = last ? [`[runtime]\nYou answered:\n${quote(last.text)}`] : [];
  return [facts.join('\n'), describeItems(fitted(turn.items)), ...draft, ...objection, RULE].join('\n\n');
}
