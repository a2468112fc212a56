import type { Chore, ChoreKind, ChoreResult, Done } from '../../core/chore/chore.ts';
import type { EffectOf } from '../../core/effect.ts';
import type { Input } from '../../core/input.ts';
import { MINUTE } from '../../core/time.ts';
import type { Host } from '../host.ts';
import { occurrence } from '../occurrence.ts';
import { survey } from './survey.ts';

/** Headings, comments, rules, empty bullets and ticked boxes leave a heartbeat nothing to review. */
const NO_TASK = /^\s*(#.*|<!--.*-->|[-*_]{3,}|[-*+]\s*(\[\s?\]\s*|\[[xX]\].*)?)?\s*$/;

const chores: {
  [K in ChoreKind]: (host: Host, chore: Chore<K>, id: string, signal: AbortSignal) => Promise<ChoreResult<K>>;
} = {
  resurvey: (host, { drafts }) => survey(host, drafts),
  replace: ({ workspace }, { from, order, version }, id) => workspace.write(id, from.agent, [order], [version]),
  undo: ({ workspace }, { keys }) => workspace.undo(keys),
  merge: ({ workspace }, { repo, branch }) => workspace.merge(repo, branch.commit, branch.into),
  patch: ({ souls }, { patch }) => souls.patch(patch.id, patch.agents, patch.change, patch.diff),
  unpatch: ({ souls }, { patch }) => souls.unpatch(patch),
  occurrence: async (host, { when, after }) => occurrence(when, after, host.state().settings.timeZone),
  tasks: async ({ workspace }, { agent }) =>
    (await workspace.memory(agent)).tasks.split('\n').some((line) => !NO_TASK.test(line.trim())),
  async check({ config, agents, workspace }, { repo, branch }, id, signal) {
    const command = config().repos[repo]?.check;
    if (command === undefined) return { state: 'not-set' };
    if (agents.sandbox.kind === 'none') return { state: 'no-sandbox' };
    const view = await workspace.checkout(id, repo, branch.commit);
    const inTime = AbortSignal.any([signal, AbortSignal.timeout(Math.ceil(config().limits.jobMinutes * MINUTE))]);
    const { passed, output } = await agents.check(command, view, inTime);
    return { state: passed ? 'passed' : 'failed', output };
  },
};

export async function doChore(host: Host, { id, chore }: EffectOf<'chore'>, signal: AbortSignal): Promise<Input> {
  const work = chores[chore.kind] as (host: Host, chore: Chore, id: string, signal: AbortSignal) => Promise<unknown>;
  return { type: 'done', done: { kind: chore.kind, id, chore, result: await work(host, chore, id, signal) } as Done };
}
