import type { EffectOf } from '../../core/effect.ts';
import type { Input } from '../../core/input.ts';
import { briefing, describeMail } from '../../core/prompts/briefing.ts';
import { jobSystemPrompt } from '../../core/prompts/system.ts';
import { accessTo } from '../access.ts';
import { type Host, soulOf } from '../host.ts';
import { followProgress, markDelivered } from './progress.ts';

/** One CLI process of a job, on its stage. */
export async function run(
  host: Host,
  { job, run: { id: key, mail, budgetUsd } }: EffectOf<'run'>,
  signal: AbortSignal,
): Promise<Input> {
  const { id, scope, stage, home, published } = job;
  const soul = soulOf(host, job.soul);
  const { view, ...staged } = await host.workspace.stage({ key: stage, home, job: id, scope, earlier: published });
  const state = host.state();
  const protocol = host.souls.protocol();
  const first = briefing(state, job, protocol, host.now(), staged);
  const continuation = mail.length > 0 ? describeMail(id, mail) : undefined;
  const progress = followProgress(host, id, key);
  const outcome = await host.agents.run(
    {
      key,
      soul,
      system: jobSystemPrompt(soul, state, protocol),
      briefing: first,
      continuation,
      view,
      network: scope.network,
      access: accessTo(host.config().resources, scope.resources),
      budgetUsd,
      onProgress: progress.report,
    },
    signal,
  );
  progress.stop();

  const { contextTokens } = outcome.usage;
  if (outcome.ok)
    await host.raw.write(key, { agent: soul.id, input: continuation ?? first, reply: outcome.text, contextTokens });
  // Any run may turn out to be the stage's last, with nothing published.
  return { type: 'ran', job: id, run: key, outcome, ...(await host.workspace.trespasses(stage)) };
}

export async function steer(host: Host, { job, run: key, mail }: EffectOf<'steer'>): Promise<Input> {
  const taken = await host.agents.steer(key, describeMail(job, mail));
  if (taken) markDelivered(host, mail);
  return { type: 'steered', job, run: key, items: mail.length, taken };
}
