import type { Legwork } from '../conversation/legwork.ts';
import type { Activity } from '../oversight/oversight.ts';
import type { State } from '../state.ts';
import { clip, gist, quote } from '../text.ts';
import { describeTime } from './items.ts';
import { describeReceipt } from './receipt.ts';

const LOGGED = 25;
const REPLY = 3000;

/** The runs whose raw replies an inspection shows: the latest faulty ones, and the latest of all. */
export function worthReading(state: State, agent: string): Activity[] {
  const all = state.activity.get(agent) ?? [];
  const chosen = new Set([...all.filter(({ fault }) => fault && fault.kind !== 'failure').slice(-6), ...all.slice(-3)]);
  return all.filter((activity) => chosen.has(activity));
}

function describeFault({ fault }: Activity): string {
  if (!fault) return '';
  if (fault.kind === 'format') return `UNREADABLE: ${gist(fault.problem)}`;
  if (fault.kind === 'failure') return `FAILED (${fault.failure.kind}): ${gist(fault.failure.detail)}`;
  return `MISMATCH: ${fault.mismatches.map(({ kind, sentence }) => `no ${kind} for ${JSON.stringify(gist(sentence))}`).join(', ')}`;
}

/** What the overseer learns from `inspect`. */
export function describeAgent(state: State, agent: string, { soul, replies }: Legwork['inspections'][number]): string {
  const heading = ({ raw, at, job, contextTokens }: Activity) =>
    `${raw}${job ? ` (job ${job})` : ''}, ${describeTime(at, state.settings.timeZone)}, context ${contextTokens} tokens`;
  const log = (state.activity.get(agent) ?? []).slice(-LOGGED).map((activity) => {
    const parts = [
      `declared ${activity.declared.join(', ') || 'nothing'}`,
      gist(describeReceipt(activity.deeds), 300),
      describeFault(activity),
    ];
    return `- ${heading(activity)}: ${parts.filter(Boolean).join('. ')}`;
  });
  const rates = (state.bands.get(agent) ?? [])
    .filter(({ turns }) => turns > 0)
    .map(
      ({ from, turns, mismatches }) =>
        `- from ${from} tokens: ${mismatches} of ${turns} replies (${Math.round((100 * mismatches) / turns)}%)`,
    );
  const raws = worthReading(state, agent).map((activity) => {
    const reply = quote(clip(replies.get(activity.raw) ?? '(no longer kept)', REPLY));
    return `Raw reply ${heading(activity)}:\n${reply}${activity.heard ? `\nIt was answering:\n${quote(activity.heard)}` : ''}`;
  });
  return [
    `The soul of ${agent} (the "| " before each line is not in the file):\n${quote(soul)}`,
    `Its mismatch rate by context size, corrections not counted:\n${rates.join('\n') || 'It has not replied yet.'}`,
    ...(log.length > 0 ? [`Its activity, as the runtime recorded it:\n${log.join('\n')}`] : []),
    ...raws,
  ].join('\n\n');
}
