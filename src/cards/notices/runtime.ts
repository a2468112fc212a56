import type { Waiting } from '../../core/post/notice.ts';
import { compose, say, withQuote } from '../compose.ts';
import { code, shorten } from '../literal.ts';
import { spentText } from '../spending.ts';
import { endingRows, endingText } from '../status.ts';
import { each, labelled, row, type Row, section, whole } from '../table.ts';
import { usd, type View } from '../view.ts';
import type { Renderers } from './renderers.ts';

/** The open cards and questions, each with what it asks. */
export function waitingRows(waiting: Waiting[], { words }: View): Row[] {
  const labels: Partial<Record<string, string>> = words.runtime.card;
  return waiting.map(({ kind, about }) => row(0, `${labels[kind] ?? kind}:`, kind === 'plan' ? about : whole(about)));
}

type Kinds =
  | 'outage'
  | 'credentials'
  | 'daily-cap'
  | 'late'
  | 'schedule-held'
  | 'schedule-paused'
  | 'digest'
  | 'invalid-settings'
  | 'fault';

export const runtimeNotices: Renderers<Kinds> = {
  outage: ({ cause, until }, view) => say(view.words.runtime.outage[cause](view.zoned(until))),

  credentials({ backend, detail }, view) {
    const { runtime } = view.words;
    const [cli, worker] = backend.split('@');
    const key = runtime.keyFor[cli === 'claude' || cli === 'codex' ? cli : 'other'];
    const fix = worker === undefined ? runtime.credentialsFix(key) : runtime.workerCredentialsFix(key, code(worker));
    const lines = [runtime.credentials(code(backend)), fix];
    const legend = worker === undefined ? runtime.credentialsLegend : runtime.workerCredentialsLegend;
    return { ...withQuote(view, lines, detail), legend };
  },

  'daily-cap': ({ day, spent, cap, more }, { words }) => ({
    ...say(words.runtime.dailyCap(usd(cap), usd(more)), words.runtime.spent(day, usd(spent))),
    legend: words.runtime.dailyCapLegend(usd(more)),
  }),

  late: ({ schedule, due, timeZone }, view) => say(view.words.runtime.late(code(schedule), view.zoned(due, timeZone))),

  'schedule-held': ({ schedule, jobs }, view) => say(view.words.runtime.held(code(schedule), view.list(jobs))),

  'schedule-paused'({ schedule, runs, ending }, view) {
    const { runtime } = view.words;
    return compose(view, {
      lines: [runtime.paused(code(schedule), runs), runtime.resumeWith(code(`/retry job:${schedule}`))],
      sections: [section(runtime.lastRun, [row(0, endingText(ending, view)), ...endingRows(ending, view)])],
      file: 'details.txt',
    });
  },

  digest({ tally, unknownRuns = 0, troubled = [], waiting, live }, view) {
    const { runtime, plan } = view.words;
    return compose(view, {
      lines: [
        runtime.digest(tally.ended, tally.verified, waiting.length),
        runtime.digestSpent(spentText({ usd: tally.usd, unknownRuns }, view)),
        tally.heldPings > 0 && runtime.digestHeld(tally.heldPings),
      ],
      sections: [
        section(runtime.waiting, waitingRows(waiting, view)),
        section(
          runtime.troubled,
          troubled.map(({ job, ending }) => row(0, whole(`${job}:`), endingText(ending, view))),
        ),
        section(plan.live, labelled(0, '', each(live))),
      ],
      file: 'digest.txt',
    });
  },

  'invalid-settings': ({ detail }, view) => withQuote(view, [view.words.runtime.invalidSettings], detail),

  fault: ({ about, detail }, view) => withQuote(view, [view.words.runtime.fault(code(about))], shorten(detail)),
};
