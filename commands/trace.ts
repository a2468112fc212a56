import { compose, say } from '../src/cards/compose.ts';
import { claimsText, deedCell } from '../src/cards/deeds.ts';
import { shorten } from '../src/cards/literal.ts';
import { quoted, row, type Row, section, whole } from '../src/cards/table.ts';
import type { View } from '../src/cards/view.ts';
import type { Activity } from '../src/core/oversight/oversight.ts';
import { worthReading } from '../src/core/prompts/inspection.ts';
import { define } from './parts/define.ts';
import { agentFor, idsOf } from './parts/options.ts';

/** The raw replies of this many of the latest runs are attached, with those of earlier faulty ones. */
const RAW_REPLIES = 20;

function faultRows({ fault }: Activity, view: View): Row[] {
  const { report } = view.words;
  const explained = (label: string, text: string) => [row(1, label), ...quoted(shorten(text, 300), 1)];
  if (!fault) return [];
  if (fault.kind === 'format') return explained(report.unreadable, fault.problem);
  if (fault.kind === 'failure') return explained(report.runFailed(fault.failure.kind), fault.failure.detail);
  return fault.mismatches.flatMap(({ kind, sentence }) =>
    explained(report.mismatch(claimsText([kind], view)), sentence),
  );
}

function activityRows(activity: Activity, view: View): Row[] {
  const { report, talk } = view.words;
  const { at, job, contextTokens, declared, deeds } = activity;
  const done = deeds.filter(({ did }) => did !== 'unbacked').map((deed) => deedCell(deed, view));
  return [
    row(0, view.time(at), job && whole(job)),
    row(1, report.context(contextTokens)),
    row(1, report.declared(declared.join(', '))),
    ...(done.length > 0 ? done : [talk.deed.nothing]).map((deed) => row(1, report.happened(deed))),
    ...faultRows(activity, view),
  ];
}

export const trace = define(
  'trace',
  { agent: { suggest: ({ settings }) => idsOf(settings.agents) } },
  async (context, view, values) => {
    const { state } = context;
    const { report } = view.words;
    const agent = agentFor(context, view, state.settings.agents, values.agent);
    if ('text' in agent) return agent;
    const log = (state.activity.get(agent.id) ?? []).toReversed();
    if (log.length === 0) return say(report.noTrace(view.agent(agent.id)));

    const rates = (state.bands.get(agent.id) ?? [])
      .filter(({ turns }) => turns > 0)
      .map(({ from, turns, mismatches }) =>
        row(0, report.rate(from, mismatches, turns, Math.round((100 * mismatches) / turns))),
      );
    const faulty = worthReading(state, agent.id);
    const replies = log
      .filter((activity, index) => index < RAW_REPLIES || faulty.includes(activity))
      .map(async ({ raw, at, contextTokens }) => {
        const reply = (await context.rawReply(raw)) ?? report.pruned;
        return `===== ${raw} · ${view.time(at)} · ${report.context(contextTokens)} =====\n${reply}\n`;
      });
    return compose(view, {
      lines: [report.trace(view.agent(agent.id), log.length)],
      sections: [
        section(report.rates, rates),
        section(
          report.activity,
          log.flatMap((activity) => activityRows(activity, view)),
        ),
      ],
      file: 'activity.txt',
      attachments: [{ name: 'raw-replies.txt', text: (await Promise.all(replies)).join('\n') }],
    });
  },
);
