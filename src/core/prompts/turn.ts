import type { Conversation, Item, Objection, Turn } from '../conversation/conversation.ts';
import type { Deed } from '../conversation/deed.ts';
import type { Job } from '../job/job.ts';
import { openCards } from '../post/outbox.ts';
import { subjectOf } from '../post/subject.ts';
import { overseerOf } from '../roster.ts';
import type { State } from '../state.ts';
import { clip, gist, quote } from '../text.ts';
import { describeItems, describeTime } from './items.ts';
import { describeEnding } from './verdict.ts';

/** How much of each is carried into a context, in characters. */
const CARRIED = { memory: 12_000, tasks: 6000, history: 20_000, notes: 100_000 };

const LISTED = 30;

const RULE =
  'Answer as ---RESPONSE---, prose, ---ACTIONS---, one JSON object, ---END---. Whatever you say that you are doing must be in that JSON.';

export type Memory = { memory: string; tasks: string };

function describeDeed(deed: Deed): string {
  switch (deed.did) {
    case 'started':
      return `started ${deed.jobs.join(', ')}`;
    case 'proposed':
      return `${deed.jobs.join(', ')} will start if the owner approves the card`;
    case 'asked-to-replace':
      return `${deed.paths.join(', ')} will be replaced if the owner approves the card`;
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

const section = (title: string, lines: string[]): string[] => {
  const more = lines.length > LISTED ? [`- and ${lines.length - LISTED} more`] : [];
  return lines.length > 0
    ? [`${title}:\n${[...lines.slice(0, LISTED).map((line) => `- ${line}`), ...more].join('\n')}`]
    : [];
};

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

/** An agent is questioned in a conversation of its own, and can only explain its slips if it is shown them there. */
function slips({ activity }: State, agent: string): string[] {
  return (activity.get(agent) ?? [])
    .flatMap(({ raw, heard, fault }) => (heard && fault?.kind === 'mismatch' ? [{ raw, heard, ...fault }] : []))
    .slice(-3)
    .map(({ raw, heard, mismatches }) => {
      const said = mismatches.map(({ sentence }) => sentence).join('\n');
      return `Elsewhere, in ${raw}, you heard:\n${quote(heard)}\nand wrote this, with no action to back it:\n${quote(said)}`;
    });
}

/** Short notes stay whole, and long ones share what is left. A job's verdict comes before its report, so the report is cut. */
function fitted(items: Item[]): Item[] {
  const sizes = items.flatMap(({ cause, text }) => (cause ? [] : [text.length])).sort((a, b) => b - a);
  let room = CARRIED.notes;
  while (sizes.length > 0 && (sizes.at(-1) ?? 0) <= room / sizes.length) room -= sizes.pop() ?? 0;
  const share = sizes.length > 0 ? Math.floor(room / sizes.length) : Infinity;
  return items.map((item) => (item.cause ? item : { ...item, text: clip(item.text, share) }));
}

/** What a new context needs to carry on: after idling, a rotation or a crash alike. */
function handOver(state: State, { history, agent }: Conversation): string[] {
  let room = CARRIED.history;
  const recent = history
    .toReversed()
    .filter(({ heard, said }) => (room -= heard.length + said.length) > 0)
    .reverse();
  const schedules = [...state.schedules.values()].flatMap((each) =>
    each.purpose === 'prompt' && each.origin.agent === agent
      ? [`${each.id} (${each.when}${each.paused ? ', paused' : ''}): ${gist(each.prompt)}`]
      : [],
  );
  const past = [...state.pastJobs.values()]
    .slice(-8)
    .map(({ id, ending, files }) => `${id}: ${gist(`${describeEnding(ending)} ${files.join(', ')}`, 300)}`);
  return [
    ...section('Schedules that you set', schedules),
    ...section('Jobs that ended lately', past),
    ...section(
      'Cards waiting for the owner',
      openCards(state).map(({ notice }) => `${notice.kind} (${subjectOf(notice)})`),
    ),
    ...section("The owner's latest decisions", state.decisions),
    ...recent.map(({ heard, said }) => `Earlier you heard:\n${quote(heard)}\nand you answered:\n${quote(said)}`),
  ];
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
