import { setImmediate } from 'node:timers/promises';
import { findMismatches } from '../core/mismatch/claims/detect.ts';

/** Between them they reach most patterns of each language. Text with a wide character has them compiled once more. */
const SAMPLES = [
  'Good morning.',
  "I'm starting two jobs, and I saved the notes to a.md.",
  'The files are kept (see `log`), but nothing was sent to you.',
  "Next steps:\n- I'll tell you at 9 if it fails.\n- Reminder set — the report's due on Friday 🍵",
  'It’s done, so I’ve stopped the worker and let the overseer know; the notes are saved.',
  'おはようございます。',
  'ジョブを2件起動し、a.md に保存しました。',
  '今後の予定：\n- 失敗したら9時にお知らせします。\n- 統括に伝えて、調査を止めておきますね。',
];

/** A pattern is compiled at its first use, and again, to machine code, at its second. */
const ROUNDS = 2;

let begun = false;

/**
 * The first checks of a process load the weights and compile the patterns, which for a long reply would stall the event
 * loop. This does that a little at a time, while the first CLI starts.
 */
export async function warmUp(): Promise<void> {
  if (begun) return;
  begun = true;
  for (let round = 0; round < ROUNDS; round++)
    for (const sample of SAMPLES) findMismatches(await setImmediate(sample), {}, { jobs: [] });
}
