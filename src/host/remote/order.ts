import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Item } from '../../core/conversation/conversation.ts';
import type { EffectOf } from '../../core/effect.ts';
import { deadlinesOf } from '../../core/job/watch.ts';
import { briefing, describeMail } from '../../core/prompts/briefing.ts';
import { jobSystemPrompt } from '../../core/prompts/system.ts';
import { clip, quote } from '../../core/text.ts';
import { type Host, soulOf } from '../host.ts';
import type { Order } from '../ports/workers.ts';

/** One run in a job's context: what it was told after its briefing, and its reply. */
type Turn = { run: string; told?: string; reply?: string };

const RECALLED = { turns: 12, characters: 12_000 };

const turnsFile = (home: string) => join(home, 'turns.json');

const loadTurns = async (home: string): Promise<Turn[]> =>
  JSON.parse(await readFile(turnsFile(home), 'utf8').catch(() => '[]')) as Turn[];

const mailOf = ({ redact }: Host, job: string, mail: Item[]) =>
  mail.length > 0 ? redact(describeMail(job, mail)) : undefined;

/** Keeps a job's current run for its next one, which another worker may take. A CLI's own context never leaves its machine. */
export async function keepTurn(host: Host, id: string, home: string, reply: string | undefined): Promise<void> {
  const run = host.state().jobs.get(id)?.run;
  if (!run) return;
  // By now its mail includes what steered it. That of a run with no reply is told again to the next.
  const told = reply === undefined ? undefined : mailOf(host, id, run.mail);
  const turn = { run: run.id, told, reply };
  const turns = [...(await loadTurns(home)).filter((earlier) => earlier.run !== run.id), turn];
  await writeFile(`${turnsFile(home)}.new`, JSON.stringify(turns.slice(-RECALLED.turns)), { flush: true });
  await rename(`${turnsFile(home)}.new`, turnsFile(home));
}

function recall(turns: Turn[]): string[] {
  const part = (heading: string, text?: string) =>
    text ? [`${heading}\n${quote(clip(text, RECALLED.characters))}`] : [];
  const parts = turns.flatMap(({ told, reply }) => [...part('You were told:', told), ...part('You replied:', reply)]);
  return parts.length > 0 ? ['# Your earlier runs\n\nYour files are as you left them.', ...parts] : [];
}

const ELSEWHERE =
  'You run on another machine. Of the workspace, only the places that you are to look through or may change, your own files, and those of the jobs that you waited for are here.';

/** What a worker is told of a run, through the outbound filter. `home` is the job's on the host. */
export async function orderFor(host: Host, { job, run }: EffectOf<'run'>, home: string, bytes: number): Promise<Order> {
  const { redact } = host;
  const { scope } = job;
  const soul = soulOf(host, job.soul);
  const { id, backend, model, program, tools, disallowedTools } = soul;
  const state = host.state();
  const turns = (await loadTurns(home)).filter((turn) => turn.run !== run.id);
  const shared = state.settings.shared.filter((path) => !/^(\/|~|\.\.(\/|$))/.test(path));
  // A worker with no sandbox says so itself.
  const there = { ...state, settings: { ...state.settings, shared, sandboxed: true } };
  const protocol = host.souls.protocol();
  const first = [briefing(there, job, protocol, host.now(), {}), ELSEWHERE, ...recall(turns)];
  const places = (kind: 'writes' | 'edits') => scope[kind].map(({ path, kind }) => ({ path, kind }));
  return {
    run: run.id,
    job: job.id,
    context: { key: job.home, previous: turns.at(-1)?.run },
    soul: { id, backend, model, program, tools, disallowedTools },
    system: redact(jobSystemPrompt(soul, there, protocol)),
    briefing: redact(first.join('\n\n')),
    continuation: mailOf(host, job.id, run.mail),
    places: { writes: places('writes'), edits: places('edits'), shared },
    network: scope.network,
    resources: state.settings.resources
      .filter(({ name }) => scope.resources.includes(name))
      .map(({ name, exclusive }) => ({ name, exclusive })),
    budgetUsd: run.budgetUsd,
    ms: (deadlinesOf(state, job).end ?? 0) - host.now(),
    bytes,
  };
}
