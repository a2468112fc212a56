import { AGENT, JOB } from '../claim.ts';
import { anyOf, PATH } from '../pattern.ts';

/** Counters for those who work. */
export const HEADS = String.raw`\d\d?[体匹人名]`;

/** Somebody who can be started to do a job. */
export const WORKER = anyOf`(?:サブ)?エージェント, ワーカー, ヘルパー, アシスタント, ボット, インスタンス,
  リサーチャー, レビュ[アワ]ー, ライター, プランナー, チェッカー, テスター, クローラー, 担当(?!者), (?<![関連])係,
  [一-龠ァ-ー]{2}(?:役|班|部隊), 要員, 別働隊, 助っ人, 助手, 手伝い(?=[をに]|さん), 部下, 子分, 分身, 手下, 下請け,
  弟子, 使い魔, 子機, [のるたい]子(?![どー供一-龠]), [のるい]者, サブ(?![ァ-ー]), (?:sub-?)?agents?(?!-), workers?,
  claude, codex, researcher, reviewer, \d[体匹基], もう1[人名]`;

/** A piece of work that runs by itself. */
export const TASK = anyOf`ジョブ, (?:サブ|子|別)タスク, (?:子|別)プロセス, 別(?:セッション|スレッド), バッチ,
  バックグラウンド, 裏(?:で|側で|に), jobs?, background, ${JOB}`;

/** What a job may be doing, by which it is often called. */
export const WORK = anyOf`調査, リサーチ, レビュー, 分析, 解析, 集計, 翻訳, 執筆, 検証, 監査, 収集, クロール,
  スクレイピング, 校正, 計測, 変換, 生成, 処理, 作業, タスク, チェック, テスト, ビルド, 下調べ, ベンチ, 比較, 照合,
  検索`;

/** A standing agent, who is written to rather than started. */
export const PEER = anyOf`${AGENT}, 統括(?:エージェント)?, 監督(?:役|エージェント), 監視役,
  (?:上位|親|他の|ほかの)エージェント, オーバーシアー?, overseer, supervisor, agent-\w+, \w+-(?:agent|brain|bot),
  エージェント ?[a-z](?![a-z]), brain(?:-\w+)?, ブレイン`;

/** Something that wakes the speaker later. */
export const TIMER = anyOf`リマイン[ドダ]ー?, タイマー, アラーム, 目覚まし, スケジュール, 予約, 定期[一-龠ァ-ー]+,
  定時, 自動実行, cron, クーロン, reminder, schedule, timer`;

/** A place where writing is kept. */
export const STORE = anyOf`${PATH}, \.[a-z]{2,4}\b, ファイル, メモ(?:リー?)?, 記憶, ノート, (?<![ブタア])ログ(?!イン),
  台帳, 帳[簿面], 家計簿, 日[誌報記], 議事録, ドキュメント, 文書, シート, フォルダ, ディレクトリ, ワークスペース,
  デスクトップ, リスト, 一覧, [一-龠]{2}[書表](?![きくいかし示現]), レポート, 備忘録, 用語集, 
  memory, todo, tasks, csv, json, yaml, markdown`;

/** A word like `fix-login`, which is probably an id. */
export const SLUG = String.raw`(?<![\w./-])[a-z]\w*(?:-\w+)+(?![\w./-])`;

/** A number in a time, in digits or kanji. */
export const NUMERAL = String.raw`[\d一二三四五六七八九十数半]{1,4}`;

/** A moment that only a timer can keep. */
export const CLOCK = anyOf`${NUMERAL} ?(?:秒|分|時間半?|日|週間|[かヶカ]月)(?:ほど|くらい|ぐらい|ばかり|程度)?(?:後|ご[とろ]|おき|おいて|置いて|毎|したら|経ったら|たったら|前に),
  ${NUMERAL}時(?![間点的])(?:半|${NUMERAL}分)?(?:ごろ|頃|ちょうど|過ぎ)?(?!半|\d|の(?![通お知リア])|から|まで|開始|で[すし]), \d:\d\d ?(?:に|頃|ごろ), 正午, 毎(?:朝|晩|夜|日|週|月|時)(?!の), [日週月]次で`;

/** A day: enough for a reminder, too vague for other work. */
export const DAY = anyOf`明日, あした, 明朝, 明後日, あさって, 今夜, 今晩, 夕方, 翌[朝日週月], 来[週月], 週[末明]け?,
  月[末初], [月火水木金土日]曜日?, \d日に, 前日, 当日, 朝(?:一|イチ)`;
