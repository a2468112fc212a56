import { anyOf, JAPANESE, re } from './pattern.ts';

// About 6,000 letters of English or 3,000 of Japanese, which take some 20 ms at worst.
const BUDGET = 7000;
const PER_SENTENCE = 15;

const TELLING = re`${anyOf`[Aa]gent, [Ww]orker, [Jj]ob, [Ss]pawn, [Ll]aunch, verseer, [Rr]emind, [Ss]chedul, [Cc]ancel,
  [Ss]topp, [Ss]av(?:ed|ing), \.md, I'll, I've, I'm, エージェント, ワーカー, ジョブ, 担当, 起動, 統括, リマイン, 知らせ,
  キャンセル, 中止, 止め, 保存, 追記`}`;

/** The first and the last `most / 2` of a list that is longer than `most`. */
export function ends<Item>(list: readonly Item[], most: number): readonly Item[] {
  return list.length > most ? [...list.slice(0, most / 2), ...list.slice(-most / 2)] : list;
}

/** The sentences that there is time to read: all, or else first those with a telling word, from both ends inwards. */
export function affordable<Sentence extends { written: string }>(sentences: readonly Sentence[]): Set<Sentence> {
  const ranked = sentences
    .map((sentence, index) => {
      const depth = Math.min(index, sentences.length - 1 - index);
      return { sentence, rank: TELLING.test(sentence.written) ? depth : depth + sentences.length };
    })
    .sort((a, b) => a.rank - b.rank);
  const chosen = new Set<Sentence>();
  let spent = 0;
  for (const { sentence } of ranked) {
    spent += PER_SENTENCE + sentence.written.length * (JAPANESE.test(sentence.written) ? 2 : 1);
    if (spent > BUDGET) break;
    chosen.add(sentence);
  }
  return chosen;
}
