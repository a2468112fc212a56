import { setImmediate } from 'node:timers/promises';
import { findMismatches } from '../core/mismatch/claims/detect.ts';

const SAMPLES = {
  en: ['Good morning.', "I'm starting two jobs, and I saved the notes to a.md.", "I'll tell you at 9 if it fails."],
  ja: ['おはようございます。', 'ジョブを2件起動し、a.md に保存しました。', '失敗したら9時にお知らせします。'],
};

const warm = new Set<keyof typeof SAMPLES>();

/** The first check of a reply in a language loads its weights and compiles its patterns. This does so while the model thinks. */
export async function warmUp(input: string): Promise<void> {
  const language = /[ぁ-ヿ]/.test(input) ? 'ja' : 'en';
  if (warm.has(language)) return;
  warm.add(language);
  for (const sample of SAMPLES[language]) findMismatches(await setImmediate(sample), {}, { jobs: [] });
}
