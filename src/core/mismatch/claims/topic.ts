import { anyOf, items, re } from './pattern.ts';
import { fold } from './segment.ts';
import { GLOSSARY } from './ja/glossary.ts';

// The words with which any job is spoken of, so that they tell none from another.
const COMMON = new Set(
  items(`the, and, for, with, that, this, these, those, them, they, its, you, your, our, has, have, had, was, were, are, will, been,
  being, not, but, from, into, onto, out, off, over, about, all, both, one, two, three, four, five, six, seven, eight, nine, ten, now,
  just, also, already, earlier, ago, few, minute, hour, morning, yesterday, still, again, new, fresh, another, let, know, when,
  once, soon, after, back, done, finish, finished, complete, completed, end, land, ready, result, report, ping, tell, update, keep,
  posted, get, got, come, right, away, there, here, moment, job, task, agent, subagent, sub, worker, helper, background, parallel,
  run, running, spawn, spawned, launch, launched, start, started, kicked, dispatched, handed, delegated, restarted, spun, working,
  cancelled, canceled, stopped, killed, set, scheduled, reminder, saved, asked, requested, went, wrap, anything, share, hear`),
);
const COMMON_JAPANESE = re`${anyOf`サブエージェント, エージェント, ワーカー, ジョブ, タスク, バックグラウンド, リマイン[ドダ]ー?, キャンセル, 再?起動, 再?実行, 再?投入, 完了, 終了, 次第, 結果,
  報告, 連絡, 共有, 依頼, 委譲, 担当, 並[列行], 先程, 今朝, 現在, 停止, 中止, 設定, 予約, 保存, 作業, 開始, 承知, 了解`}`;
const TERMS = new RegExp([...GLOSSARY.keys()].sort((a, b) => b.length - a.length).join('|'), 'g');

/** What a text is about: its English words, with Japanese terms translated, and its Japanese words in pairs of letters. */
export function topicOf(text: string): Set<string> {
  const folded = fold(text).replaceAll(new RegExp(COMMON_JAPANESE, 'g'), ' ');
  const translated = (folded.match(TERMS) ?? []).map((term) => GLOSSARY.get(term)).join(' ');
  const words = `${folded} ${translated}`.match(/[a-z]{3,}|[a-z]\d+[a-z]|\b(?:db|ci|ui|pr|qa)\b/g) ?? [];
  const pairs = [...folded.matchAll(/(?=([一-龠]{2}|[ァ-ー]{3}))/g)].map(([, pair = '']) => pair);
  return new Set([
    ...words.filter((word) => !COMMON.has(word) && !COMMON.has(word.replace(/s$/, ''))).map(stem),
    ...pairs,
  ]);
}

// Five letters are enough to join "translate" with "translation", and "migrate" with "migrating".
const stem = (word: string) => word.replace(/(?<=...)(?:ing|ed|ers?|e?s|e)$/, '').slice(0, 5);

/** Whether a text shares a word with a name, which may abbreviate it, as "dep" does "dependency". */
export function overlaps(name: Set<string>, text: Set<string>): boolean {
  return name
    .values()
    .some((word) => text.has(word) || (word.length > 2 && text.values().some((other) => other.startsWith(word))));
}
