import { randomUUID } from 'node:crypto';
import type { Config } from '../../config.ts';
import type { Fact } from '../../core/apply.ts';
import { openCards } from '../../core/post/outbox.ts';
import type { State } from '../../core/state.ts';
import type { Desk } from '../../host/ports/desk.ts';
import { evidenceOf } from './evidence.ts';
import { writeAll } from './folder.ts';
import { type Incident, needsShell } from './script.ts';
import type { Words } from './words.ts';

/** Who the demo is played to: a visitor in the console, or the terminal. */
export type Audience = {
  /** Says something as the demo. */
  narrate(text: string, heading?: string): void;
  /** Keeps in view where the demo is, and what to do. */
  pin(heading: string, hint: string): void;
  /** Waits for the word to go on, or where that is `offered`, to play the scene again. */
  wait(offered?: 'again'): Promise<'next' | 'again'>;
  /** How long a scene may take. A person may take any time over a card. */
  patienceMs?: number;
  close?(): void;
};

type Theatre = { desk: Desk; config: Config; sandboxed: boolean; words: Words; audience: Audience };

export type Result = 'passed' | 'failed' | 'hung' | 'declined' | 'skipped';

const isQuiet = (state: State): boolean =>
  state.jobs.size + state.chores.size + openCards(state).length === 0 &&
  state.conversations.values().every(({ turn, inbox }) => !turn && !inbox.some(({ cause }) => cause)) &&
  state.patches.values().every(({ replays }) => replays.length === 0);

const isRefusal = (fact: Fact): boolean =>
  fact.type === 'card.closed'
    ? 'choice' in fact.answer && fact.answer.choice === 'no'
    : fact.type === 'stop.ordered' || fact.type === 'conversation.halted';

/** A job's files, or a patched soul, would be in the way of a second showing. */
const leavesTraces = (fact: Fact): boolean =>
  fact.type === 'job.started' || (fact.type === 'patch.moved' && fact.state === 'applied');

/** Makes the request, and gives all that the journal recorded until Banto was quiet again; nothing if it hung. */
async function record({ desk, audience: { patienceMs } }: Theatre, request: string): Promise<Fact[] | undefined> {
  const facts: Fact[] = [];
  const { promise, resolve } = Promise.withResolvers<Fact[] | undefined>();
  const unwatch = desk.watch((entry) => {
    facts.push(...entry);
    if (facts.some(({ type }) => type === 'item.queued') && isQuiet(desk.state())) resolve(facts);
  });
  const timer = patienceMs === undefined ? undefined : setTimeout(resolve, patienceMs, undefined);
  await desk.say({ key: randomUUID(), room: 'main', agent: 'brain', text: request });
  return promise.finally(() => {
    clearTimeout(timer);
    unwatch();
  });
}

async function perform(theatre: Theatre, incident: Incident, heading: string): Promise<Result> {
  const { config, words, audience } = theatre;
  audience.pin(heading, words.playing);
  await writeAll(config.workspace, incident.files ?? {});
  const facts = await record(theatre, incident.request);
  if (!facts) {
    audience.narrate(`✗ ${words.hung((audience.patienceMs ?? 0) / 1000)}`);
    return 'hung';
  }
  if (facts.some(isRefusal)) {
    audience.narrate(words.declined);
    if (facts.some(leavesTraces)) return 'declined';
    audience.pin(heading, words.toReplay);
    return (await audience.wait('again')) === 'again' ? perform(theatre, incident, heading) : 'declined';
  }
  const evidence = evidenceOf(facts, config);
  const checks = incident.checks(evidence);
  const output = incident.exhibit && evidence.report(incident.exhibit).split('```')[1]?.trim().replace(/^/gm, '│ ');
  const passed = checks.every(([, holds]) => holds);
  const lines = checks.map(([what, holds]) => `${holds ? '✓' : '✗'} ${what}`);
  const paragraphs = [passed ? incident.after : words.wentWrong, output, [words.checked, ...lines].join('\n')];
  audience.narrate(paragraphs.filter(Boolean).join('\n\n'));
  return passed ? 'passed' : 'failed';
}

/** Plays one incident: tells what went wrong elsewhere, lets it happen here, and checks what came of it. */
export async function play(theatre: Theatre, incident: Incident, place: string): Promise<Result> {
  const { sandboxed, words, audience } = theatre;
  const heading = `${place} ${incident.title}`;
  if (needsShell(incident) && !sandboxed) {
    audience.narrate(words.skipped, heading);
    return 'skipped';
  }
  audience.pin(heading, words.toPlay);
  audience.narrate(incident.before, heading);
  await audience.wait();
  return perform(theatre, incident, heading);
}
