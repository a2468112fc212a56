import type { Conversation } from '../conversation/conversation.ts';
import { openCards } from '../post/outbox.ts';
import { subjectOf } from '../post/subject.ts';
import type { State } from '../state.ts';
import { gist, quote } from '../text.ts';
import { describeEnding } from './verdict.ts';

/** How many characters of earlier turns are carried into a new context. */
const HISTORY = 20_000;
const LISTED = 30;

/** A titled list of bounded length, or nothing when it is empty. */
export const section = (title: string, lines: string[]): string[] => {
  const more = lines.length > LISTED ? [`- and ${lines.length - LISTED} more`] : [];
  return lines.length > 0
    ? [`${title}:\n${[...lines.slice(0, LISTED).map((line) => `- ${line}`), ...more].join('\n')}`]
    : [];
};

/** What a new context needs to carry on: after idling, a rotation or a crash alike. */
export function handOver(state: State, { history, agent }: Conversation): string[] {
  let room = HISTORY;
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

/** An agent is questioned in a conversation of its own, and can only explain its slips if it is shown them there. */
export function slips({ activity }: State, agent: string): string[] {
  return (activity.get(agent) ?? [])
    .flatMap(({ raw, heard, fault }) => (heard && fault?.kind === 'mismatch' ? [{ raw, heard, ...fault }] : []))
    .slice(-3)
    .map(({ raw, heard, mismatches }) => {
      const said = mismatches.map(({ sentence }) => sentence).join('\n');
      return `Elsewhere, in ${raw}, you heard:\n${quote(heard)}\nand wrote this, with no action to back it:\n${quote(said)}`;
    });
}
