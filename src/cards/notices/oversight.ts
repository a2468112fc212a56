import type { Mismatch } from '../../core/mismatch/claims/detect.ts';
import { compose, say, withQuote } from '../compose.ts';
import { claimsText, deedCell } from '../deeds.ts';
import { code, linesOf, shorten } from '../literal.ts';
import { quoted, row, type Row, section, whole } from '../table.ts';
import type { View } from '../view.ts';
import type { Renderers } from './renderers.ts';

/** Each line keeps its sign when it wraps, and so its colour. */
const diffRows = (diff: string): Row[] =>
  linesOf(diff).map((line) => {
    const sign = /^[+-]/.exec(line)?.[0];
    const lead = sign ?? ' ';
    return { lead, hang: lead, parts: [sign ? line.slice(1) : line] };
  });

const agentsText = (agents: string[], view: View) =>
  agents.length > 3 ? view.list(agents) : agents.map((id) => view.agent(id)).join(view.words.common.comma);

const missingIn = (mismatches: Mismatch[], view: View) =>
  claimsText(
    mismatches.map(({ kind }) => kind),
    view,
  );

type Kinds = 'corrected' | 'alert' | 'exchange' | 'incident' | 'go-on' | 'patch' | 'patched' | 'replayed' | 'unpatched';

export const oversightNotices: Renderers<Kinds> = {
  // The sentence is left out: whoever skims the channel would take it for news.
  corrected: ({ agent, mismatches }, view) =>
    say(view.words.oversight.corrected(view.agent(agent), missingIn(mismatches, view))),

  alert({ agent, mismatches, deeds }, view) {
    const { oversight } = view.words;
    const done = deeds.filter(({ did }) => did !== 'unbacked').map((deed) => row(0, deedCell(deed, view)));
    const message = compose(view, {
      lines: [oversight.alert(view.agent(agent), missingIn(mismatches, view))],
      sections: [
        section(
          oversight.said,
          [...new Set(mismatches.map(({ sentence }) => sentence))].flatMap((text) => quoted(text)),
        ),
        section(oversight.did, done.length > 0 ? done : [row(0, view.words.talk.deed.nothing)]),
      ],
      file: 'alert.txt',
    });
    return { ...message, legend: oversight.alertLegend };
  },

  exchange: ({ from, to }, view) => say(view.words.oversight.exchange(view.agent(from), view.agent(to))),

  incident({ troubles }, view) {
    const { oversight } = view.words;
    const rows = troubles.flatMap(({ kind, who, detail }) => [
      row(0, whole(`${who}:`), oversight.trouble[kind]),
      ...(detail ? quoted(shorten(detail, 200), 1) : []),
    ]);
    const about = view.list([...new Set(troubles.map(({ who }) => who))]);
    return compose(view, { lines: [oversight.incident(about)], sections: [rows], file: 'troubles.txt' });
  },

  'go-on'({ agent, turns, relay }, view) {
    const { oversight } = view.words;
    const ask = relay ? oversight.goOnTalking : oversight.goOnAlone;
    return { ...say(ask(view.agent(agent), turns)), legend: oversight.goOnLegend(turns) };
  },

  patch({ patch, agents, why, diff }, view) {
    const { oversight } = view.words;
    const message = compose(view, {
      lines: [oversight.patch(agentsText(agents, view), code(patch)), oversight.patchWhy(code(why, 400))],
      sections: [diffRows(diff)],
      briefer: [() => [diffRows(diff).filter(({ lead }) => lead !== ' ')]],
      syntax: 'diff',
      file: { name: 'soul.diff', text: diff },
    });
    return { ...message, legend: oversight.patchLegend };
  },

  patched({ patch, agents, replays, refused }, view) {
    const { oversight } = view.words;
    if (refused !== undefined) return withQuote(view, [oversight.notPatched(code(patch))], refused);
    return say(
      oversight.patched(code(patch), agentsText(agents, view), code(`/undo job:${patch}`)),
      replays > 0 ? oversight.replaying(replays) : oversight.nothingToReplay,
    );
  },

  replayed: ({ patch, turns, before, after, unknown }, { words }) =>
    say(
      words.oversight.replayed(code(patch), turns, before, after),
      unknown > 0 && words.oversight.notReplayed(unknown),
    ),

  unpatched({ patch, restored, skipped }, view) {
    const { oversight, job } = view.words;
    return say(
      restored.length > 0
        ? oversight.unpatched(code(patch), agentsText(restored, view))
        : job.undo.nothing(code(patch)),
      skipped.length > 0 && oversight.soulsLeft(agentsText(skipped, view)),
    );
  },
};
