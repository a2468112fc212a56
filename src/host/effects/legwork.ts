import { ordersOf } from '../../core/conversation/file-actions.ts';
import type { Legwork } from '../../core/conversation/legwork.ts';
import type { EffectOf } from '../../core/effect.ts';
import type { Input } from '../../core/input.ts';
import { patched } from '../../core/oversight/patch.ts';
import { keyOf } from '../../core/post/room.ts';
import { worthReading } from '../../core/prompts/inspection.ts';
import { named } from '../../core/roster.ts';
import { type Host, soulOf } from '../host.ts';
import { occurrence } from '../occurrence.ts';
import { survey } from './survey.ts';

/** The reading and writing that a reply asks for. Writes come first, so that the rest can rely on them. */
export async function legwork(host: Host, { conversation, reply }: EffectOf<'legwork'>): Promise<Input> {
  const { agent } = conversation;
  const { actions, drafted, raw, at } = reply;
  const { workspace, souls } = host;
  const { authored, settings } = host.state();
  const paths = (files: { path: string }[]) => files.map(({ path }) => path);

  const orders = ordersOf(actions);
  const files =
    orders.length > 0
      ? await workspace.write(
          raw,
          agent,
          orders,
          [...authored.values()].filter((file) => file.agent === agent),
        )
      : [];
  const [readings, enclosures, surveys, inspections, diffs] = await Promise.all([
    actions.read_files ? workspace.read(agent, paths(actions.read_files)) : [],
    actions.send_files ? workspace.enclose(raw, agent, paths(actions.send_files)) : [],
    survey(host, drafted?.ok ? drafted.drafts : []),
    Promise.all((actions.inspect ?? []).map((entry) => inspect(host, entry.agent))),
    Promise.all(
      (actions.patch_soul ?? []).map(({ agents, find, text }) =>
        souls.draft(patched(settings, agents), { find, text }),
      ),
    ),
  ]);
  const occurrences = (actions.schedule ?? []).map(({ when }) => occurrence(when, at, settings.timeZone));
  return {
    type: 'legwork',
    conversation: keyOf(conversation),
    legwork: { files, readings, enclosures, surveys, occurrences, inspections, diffs },
  };
}

async function inspect(host: Host, name: string): Promise<Legwork['inspections'][number]> {
  const state = host.state();
  const agent = named(state.settings.agents, name);
  const replies = new Map<string, string>();
  for (const { raw } of agent ? worthReading(state, agent.id) : []) {
    const kept = await host.raw.read(raw);
    if (kept) replies.set(raw, kept.reply);
  }
  return { soul: agent ? soulOf(host, agent.id).text : '', replies };
}
