import { accessTo } from '../access.ts';
import type { Item } from '../../core/conversation/conversation.ts';
import type { EffectOf } from '../../core/effect.ts';
import type { Input } from '../../core/input.ts';
import type { Verdict } from '../../core/job/verdict.ts';
import { briefing, describeMail } from '../../core/prompts/briefing.ts';
import { systemPrompt } from '../../core/prompts/system.ts';
import type { State } from '../../core/state.ts';
import { type Host, soulOf } from '../host.ts';
import type { Progress } from '../ports/agents.ts';
import type { Soul } from '../ports/souls.ts';
import { survey } from './survey.ts';

/** A progress message is edited this often at most. */
const PROGRESS_MS = 3000;

const ATTACHED = { kinds: /\.(png|jpe?g|gif|webp|pdf|md|txt|csv|docx|xlsx|pptx)$/i, bytes: 4 * 2 ** 20, files: 4 };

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
  const progress = throttled((latest, isFirst) => {
    if (isFirst) markDelivered(host, mail);
    void host.submit({ type: 'progressed', job: id, run: key, ...latest });
  });

  const outcome = await host.agents.run(
    {
      key,
      soul,
      system: systemOfJob(host, soul, state),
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

/** A CLI may sum up a long context, first message and all, so the two blocks that have to last word for word are here too. */
export function systemOfJob({ souls }: Host, soul: Soul, state: State): string {
  const { destructive, instructions } = souls.protocol();
  return [systemPrompt(soul, state), destructive, instructions].join('\n\n');
}

/** Passes on the first report and the first step at once, and then the latest report now and then. */
export function throttled(send: (progress: Progress, isFirst: boolean) => void) {
  let sent: Progress | undefined;
  let pending: Progress | undefined;
  let timer: NodeJS.Timeout | undefined;
  function flush(): void {
    clearTimeout(timer);
    timer = pending && setTimeout(flush, PROGRESS_MS);
    if (pending) send(pending, !sent);
    [sent, pending] = [pending ?? sent, undefined];
  }
  return {
    report: (progress: Progress): void => {
      pending = progress;
      if (!timer || (sent?.steps === 0 && progress.steps > 0)) flush();
    },
    stop(): void {
      flush();
      clearTimeout(timer);
    },
  };
}

/** Shows the owner that their messages have reached the job. */
export function markDelivered({ surface }: Host, mail: Item[]): void {
  for (const { from } of mail)
    if (from.kind === 'owner' && from.channel && from.ref) surface.acknowledge(from.channel, from.ref, 'delivered');
}

export async function steer(host: Host, { job, run: key, mail }: EffectOf<'steer'>): Promise<Input> {
  const taken = await host.agents.steer(key, describeMail(job, mail));
  if (taken) markDelivered(host, mail);
  return { type: 'steered', job, run: key, items: mail.length, taken };
}

/** Publishes a stage, and only then surveys the children, since they may work on what it has just published. */
export async function publish(host: Host, { job, report: { actions, drafted } }: EffectOf<'publish'>): Promise<Input> {
  const verdict = await host.workspace.publish(job.stage, {
    outputs: actions.outputs ?? [],
    appends: actions.append_files ?? [],
  });
  const shown = job.scope.repo ? [] : worthAttaching(verdict);
  const enclosures = shown.length > 0 ? await host.workspace.enclose(job.stage, job.soul, shown) : [];
  const surveys = await survey(host, drafted?.ok ? drafted.drafts : []);
  return { type: 'published', job: job.id, verdict, enclosures: enclosures.filter((each) => 'file' in each), surveys };
}

const worthAttaching = ({ files }: Verdict): string[] =>
  files
    .filter(
      ({ status, path, bytes = 0 }) =>
        (status === 'verified' || status === 'unclaimed') &&
        bytes > 0 &&
        bytes <= ATTACHED.bytes &&
        ATTACHED.kinds.test(path),
    )
    .slice(0, ATTACHED.files)
    .map(({ path, savedAs }) => savedAs ?? path);
