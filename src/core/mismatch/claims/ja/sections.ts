import type { Section } from '../claim.ts';
import { anyOf, re } from '../pattern.ts';

/** A sentence that waits for something, and a next one that goes on from there. */
export const JAPANESE_SEQUEL = {
  waits: /待|まず|ください|たら|次第|か\??$/,
  goesOn: /^(?:それから|そうしたら|そしたら|その(?:上|うえ)で|そこから)/,
};

/** What a Japanese lead-in makes of the list under it; the first that fits is taken. */
export const JAPANESE_SECTIONS: readonly [Section, RegExp][] = [
  [
    'hearsay',
    re`${anyOf`(?:ます|しょう|です)か\??$, たら, れば, 場合, 次第, 例, 選択肢, 候補, 仕組み, 流れ, 使い方, 手順,
      できること, (?:から|より)の(?:報告|連絡|返信), によると, が(?:行った|やった|実施した)`}`,
  ],
  [
    'plans',
    re`${anyOf`予定, 今後, 次の(?:ステップ|アクション|作業), 次に?やること, 残(?:り|タスク|作業|件),
      未(?:対応|着手|完了), 提案, 案(?!内|件), 計画, プラン, やること, おすすめ, 推奨, ください, お願い, todo`}`,
  ],
  [
    'deeds',
    re`${anyOf`(?:対応|実施|作業|実行)(?:内容|済み?|事項|したこと), やったこと, 今回の対応, (?:します|しました):?$`}`,
  ],
];
