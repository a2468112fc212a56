import { attach, compose, say, withQuote } from '../compose.ts';
import { receipt } from '../deeds.ts';
import { code, shorten } from '../literal.ts';
import { quoted, row, section, whole } from '../table.ts';
import type { Renderers } from './renderers.ts';

export const talkNotices: Renderers<'said' | 'skipped' | 'queue-full' | 'replace' | 'replaced' | 'set-aside'> = {
  said({ agent, text, deeds, enclosures }, view) {
    const line = receipt(deeds, view);
    const attachments = attach(enclosures);
    return { speaker: agent, text, ...(line && { receipt: line }), ...(attachments.length > 0 && { attachments }) };
  },

  skipped({ skipped }, view) {
    const { talk } = view.words;
    return compose(view, {
      lines: [
        talk.skipped(view.list(skipped.map(({ name }) => name))),
        skipped.some(({ why }) => why === 'no-transcriber') && talk.setTranscriber,
      ],
      sections: [skipped.flatMap(({ name, why }) => [row(0, whole(name)), row(2, talk.skippedBecause[why])])],
      file: 'skipped.txt',
    });
  },

  'queue-full': ({ agent, waiting }, view) => say(view.words.talk.queueFull(view.agent(agent), waiting)),

  replace({ from, order }, view) {
    const { talk } = view.words;
    const why = order.content.trim() ? talk.replaceWhy : talk.replaceWithNothing;
    const lines = [talk.replace(view.agent(from.agent), code(order.path, 300)), why];
    return { ...withQuote(view, lines, order.content, 'new-version.txt'), legend: talk.replaceLegend };
  },

  replaced({ key, result }, { words }) {
    const path = code(result.path, 300);
    if (result.outcome === 'done') return say(words.talk.replaced(path, code(`/undo job:${key}`)));
    return say(
      words.talk.notReplaced(
        path,
        result.outcome === 'exists' ? words.talk.changedSince : words.job.refusal[result.why],
      ),
    );
  },

  'set-aside'({ address, items, why, detail }, view) {
    const { talk } = view.words;
    const message = compose(view, {
      lines: [talk.setAside(view.agent(address.agent)), talk.setAsideBecause[why]],
      sections: [
        section(talk.cause, why === 'failed' && detail ? quoted(shorten(detail)) : []),
        section(
          talk.unanswered,
          items.filter(({ cause }) => cause).flatMap(({ text }) => quoted(text)),
        ),
      ],
      file: 'set-aside.txt',
    });
    return { ...message, legend: talk.setAsideLegend };
  },
};
