import { setImmediate } from 'node:timers/promises';
import { findMismatches } from '../core/mismatch/claims/detect.ts';
import { JAPANESE } from '../core/mismatch/claims/pattern.ts';

/** Between them they reach most patterns of a language. Text with a wide character has those compiled once more. */
const SAMPLES = {
  en: [
    'Good morning.',
    "I'm starting two jobs, and I saved the notes to a.md.",
    'The files are kept (see `log`), but nothing was sent to you.',
    "Next steps:\n- I'll tell you at 9 if it fails.\n- Reminder set — the report's due on Friday 🍵",
    'It’s done, so I’ve stopped the worker and let the overseer know; the notes are saved.',
  ],
  ja: [
    'おはようございます。',
    'ジョブを2件起動し、a.md に保存しました。',
    '今後の予定：\n- 失敗したら9時にお知らせします。\n- 統括に伝えて、調査を止めておきますね。',
  ],
};

const warming: { en?: Promise<void>; ja?: Promise<void> } = {};

/** Twice, because a pattern is compiled at its first use, and to machine code at its second. */
async function check(samples: string[]): Promise<void> {
  for (const sample of [...samples, ...samples]) findMismatches(await setImmediate(sample), {}, { jobs: [] });
}

/**
 * The first checks in a language load its weights and compile its patterns, which with a long reply would stall the
 * event loop. This does that a little at a time, once for the language of a text.
 */
export function warmUp(text: string): Promise<void> {
  const language = JAPANESE.test(text) ? 'ja' : 'en';
  return (warming[language] ??= check(SAMPLES[language]));
}
