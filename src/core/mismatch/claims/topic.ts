import { GLOSSARY } from './ja/glossary.ts';
import { anyOf, items } from './pattern.ts';
import { fold } from './segment.ts';

/** What a text is about. Words are stems; Japanese ones are runs of letters, and their English where it is known. */
export type Topic = {
  /** The kind of work, which unrelated jobs often share: research, review. */
  work: Set<string>;
  /** What the work is on: hotels, billing. */
  subject: Set<string>;
  /** The first letters of each subject, which is how an id abbreviates it. */
  short: Set<string>;
  /** The 3 of "chapter 3" and of `ch3-draft`. */
  ordinals: Set<string>;
};

// Five letters are enough to join "translate" with "translation", and "migrate" with "migrating".
const stem = (word: string) => word.replace(/(?<=...)(?:ing|ed|ers?|e?s|e)$/, '').slice(0, 5);

// The words with which any job or reminder is spoken of, so that they tell none from another.
const COMMON = new Set(
  items(`the, and, for, with, that, this, these, those, them, they, their, its, you, your, our, has, have, had, was,
    were, are, will, been, being, not, but, from, into, onto, out, off, over, about, all, both, each, own, one, two,
    three, four, five, six, seven, eight, nine, ten, now, just, also, already, earlier, ago, few, minute, hour,
    morning, evening, night, today, tomorrow, yesterday, every, daily, monday, tuesday, wednesday, thursday, friday,
    saturday, sunday, still, again, new, fresh, another, separate, let, know, when, once, soon, after, back, done,
    finish, complete, end, land, ready, result, ping, tell, keep, get, got, come, right, away, there, here, moment,
    job, task, agent, subagent, sub, worker, helper, background, parallel, run, running, spawn, launch, start, kick,
    dispatch, hand, delegate, restart, spun, work, stop, stopped, stopping, cancel, kill, shut, down, set, schedule,
    reminder, save, ask, went, wrap, anything, share, hear`).map(stem),
);
const COMMON_JAPANESE = new RegExp(
  anyOf`(?:サブ)?エージェント, ワーカー, ジョブ, タスク, バックグラウンド, リマイン[ドダ]ー?, キャンセル, 再?起動,
    再?実行, 再?投入, 完了, 終了, 次第, 結果, 報告(?!書), 連絡, 共有, 依頼, 委譲, 担当, 並[列行], 先程, 今朝, 明日,
    毎[朝日週], .曜日?, 現在, 停止, 中止, 設定, 予約, 保存, 作業, 開始, 承知, 了解, 済`,
  'g',
);
const WORK = new Set(
  items(`research, investigate, survey, review, check, audit, analysis, verify, validate, test, fix, draft, write,
    search, find, compare, summary, digest, report, update, generate, explore, plan, implement, 調査, 確認, 分析, 検証,
    比較, 修正, 作成, レビュ, ビュー, リサー, サーチ, チェッ, ェック`).map(stem),
);

const TERMS = new RegExp([...GLOSSARY.keys()].sort((a, b) => b.length - a.length).join('|'), 'g');
const TRANSLATED = new Set([...GLOSSARY.values()].flatMap((english) => english.split(' ')).map(stem));
const ORDINAL = /(?<=第|\b(?:chapter|task|phase|part|episode|step|batch) |[a-z]-?)(\d{1,4})(?![a-z\d])|(\d{1,4})章/g;

/** Finds what a text is about. */
export function topicOf(text: string): Topic {
  const folded = fold(text).replace(COMMON_JAPANESE, ' ');
  const translated = (folded.match(TERMS) ?? []).map((term) => GLOSSARY.get(term)).join(' ');
  const english =
    `${folded} ${translated}`.match(/[a-z]\d{1,2}[a-z]+|[a-z]{3,}|\b(?:db|ci|ui|pr|qa|ch)(?![a-z])/g) ?? [];
  const japanese = [...folded.matchAll(/(?=([一-龠]{2}|[ァ-ー]{3}))/g)].map(([, letters = '']) => letters);
  const words = new Set([...english.map(stem), ...japanese]).difference(COMMON);
  const subject = words.difference(WORK);
  return {
    work: words.intersection(WORK),
    subject,
    short: new Set(subject.values().flatMap((word) => [word.slice(0, 3), word.slice(0, 4)])),
    ordinals: new Set(folded.matchAll(ORDINAL).map(([, after, before]) => String(Number(after ?? before)))),
  };
}

/** How far a text is about a job: the same subject, only the same kind of work, or neither. */
export function likeness(job: Topic, text: Topic): 'subject' | 'work' | undefined {
  if (job.ordinals.size > 0 && text.ordinals.size > 0) {
    if (job.ordinals.isDisjointFrom(text.ordinals)) return undefined;
    if (!job.work.isDisjointFrom(text.work)) return 'subject';
  }
  if (!job.subject.isDisjointFrom(text.subject) || !job.subject.isDisjointFrom(text.short)) return 'subject';
  if (job.work.isDisjointFrom(text.work)) return undefined;
  return job.subject.size === 0 || text.subject.size === 0 ? 'subject' : 'work';
}

/** Whether the glossary could have found one of these English words in Japanese prose. */
export function isTranslatable(words: Set<string>): boolean {
  return !words.isDisjointFrom(TRANSLATED);
}
