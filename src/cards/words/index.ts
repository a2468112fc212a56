import type { Lang } from '../lang.ts';
import { common } from './common.ts';
import { control } from './control.ts';
import { help } from './help.ts';
import { job } from './job.ts';
import { local } from './local.ts';
import { merge } from './merge.ts';
import { oversight } from './oversight.ts';
import { plan } from './plan.ts';
import { report } from './report.ts';
import { runtime } from './runtime.ts';
import { talk } from './talk.ts';
import { workers } from './workers.ts';

/** Every topic's wording in one language. A value that is put in a sentence has been made safe already. */
export const wordsIn = (lang: Lang) => ({
  common: common[lang],
  talk: talk[lang],
  plan: plan[lang],
  job: job[lang],
  merge: merge[lang],
  oversight: oversight[lang],
  runtime: runtime[lang],
  local: local[lang],
  help: help[lang],
  control: control[lang],
  report: report[lang],
  workers: workers[lang],
});

export type Words = ReturnType<typeof wordsIn>;
