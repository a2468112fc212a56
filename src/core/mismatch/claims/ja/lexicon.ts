import { AGENT, JOB, type Deed } from '../claim.ts';
import { anyOf, items, PATH, re } from '../pattern.ts';

/** Somebody who can be started to do a job. */
export const WORKER = anyOf`エージェント, サブエージェント, ワーカー, ヘルパー, アシスタント, ボット, インスタンス, リサーチャー, レビュ[アワ]ー,
  ライター, プランナー, チェッカー, テスター, クローラー, 担当者?, [一-龠ァ-ー]{2}(?:係|役|班|要員|部隊), 別働隊, 助っ人, 部下, 子分, 分身, 手下, 別の子,
  サブ(?![ァ-ー]), (?:sub-?)?agents?(?!-), workers?, claude, codex, researcher, reviewer, \d体`;

/** A piece of work that runs by itself. */
export const TASK = anyOf`ジョブ, (?:サブ|子|別)タスク, (?:子|別)プロセス, 別(?:セッション|スレッド), バッチ, バックグラウンド, 裏(?:で|側で|に), jobs?, background, ${JOB}`;

/** A standing agent, who is written to rather than started. */
export const PEER = anyOf`${AGENT}, 統括, 監督, 監視役, 上位, 親エージェント, オーバーシア, overseer, supervisor, agent-\w+, \w+-(?:agent|brain|bot),
  エージェント ?[a-z](?![a-z]), brain(?:-\w+)?, ブレイン, (?:他|ほか)のエージェント`;

/** Something that wakes the speaker later. */
export const TIMER = anyOf`リマイン[ドダ]ー?, タイマー, アラーム, スケジュール, 予約, 定期[一-龠ァ-ー]+, 定時, 自動実行, cron, クーロン, reminder, schedule, timer`;

const N = '[\\d一二三四五六七八九十数]+';

/** A moment that only a timer can keep. */
export const CLOCK = anyOf`${N} ?(?:秒|分|時間半?|日|週間|[かヶカ]月)(?:ほど|くらい|ぐらい|程度)?(?:後|ご[とろ]|おき|毎|したら|経ったら|たったら|前に),
  ${N}時(?![間点的])(?:半|${N}分)?(?:ごろ|頃|ちょうど|過ぎ)?(?!半|\d|の|から|まで|開始), \d:\d\d ?(?:に|頃|ごろ), 正午に, 毎(?:朝|晩|夜|日|週|月|時)(?!の)`;

/** A day: enough for a reminder, too vague for other work. */
export const DAY = anyOf`明日, あした, 明朝, 明後日, あさって, 今夜, 今晩, 夕方, 翌[朝日週月], 来[週月], 週[末明]け?, 月[末初], [月火水木金土日]曜, \d+日に, 前日, 当日, 朝(?:一|イチ)`;

const STORE = anyOf`${PATH}, \.[a-z]{2,4}\b, ファイル, メモ(?:リー?)?, 記憶, ノート, ログ(?!イン), 台帳, 帳簿?, 家計簿, 日[誌報記], 議事録, ドキュメント, 文書, シート,
  フォルダ, ディレクトリ, ワークスペース, デスクトップ, リスト, 一覧, 手順書, 仕様書, 設計書, 報告書, レポート, 備忘録, 用語集, 管理表, memory, todo, tasks, csv, json, yaml, markdown`;

const WORK = anyOf`調査, リサーチ, レビュー, 分析, 解析, 集計, 翻訳, 執筆, 検証, 監査, 収集, クロール, スクレイピング, 校正, 計測, 変換, 生成, 処理, 作業, タスク, チェック, テスト, ビルド, 下調べ, ベンチ`;
const SLUG = String.raw`(?<![\w./-])[a-z]\w*(?:-\w+)+(?![\w./-])`;
const RUNNER = `(?:${WORKER}|${TASK}|${SLUG})`;
const TO = '(?:さん|たち|側|の方|のほう|宛て?)?(?:\\([^)]*\\))? ?(?:に|へ)(?!よ[るりっ]|つい|関し)';
const NEW = anyOf`別の?, 新し[いく], 新規, 新たに?, 専[用任], もう[\d一], \d[体人名つ]`;

/** One meaning of some verbs: the deed that they name when the words before them fit. */
export type Sense = { deed: Deed; verbs: string[]; before: RegExp };
const sense = (deed: Deed, verbs: string, before = /^/): Sense => ({ deed, verbs: items(verbs), before });

const STOP =
  '止める, とめる, 停止, 終了, 中断, 落と-す, 終わらせる, やめる, 畳-む, 引き上げる, 切-る, 切り上げる, 殺-す, 破棄, ストップ, stop';
const TELL = `伝える, 連絡, 報告, 通知, 共有, 知らせる, 送-る, 送信, 転送, 伝達, 相談, 確認, 問い合わせる, 聞-く, 尋ねる, 質問, 上げる, あげる, 言-う, 話-す, 返信, 返事, 回答, 返-す,
  申し送-る, 申し伝える, 催促, 周知, 打診, 連携, 仰-ぐ, 一報, 声がけ, 声かけ, 念押し, メッセージ, リマインド, 流-す, 届ける, ping, dm, message, notify, share`;
const ENTRUST = `任せる, まかせる, 任-す, 頼-む, 依頼, 願-う, 振-る, 割り振-る, 割り当てる, 振り分ける, 回-す, まわ-す, 投げる, 渡-す, 引き継-ぐ, 引き渡-す, 託-す, 委ねる, 預ける,
  指示, 丸投げ, アサイン, 分担, 発注, パス`;

/**
 * The senses of Japanese verbs; the first that fits is taken.
 * A noun takes する, a verb in る is ichidan, and a hyphen marks the ending of a godan verb.
 */
export const SENSES: readonly Sense[] = [
  sense(
    'cancel',
    '解除, 削除, 消-す, 外-す, 無効化, 無効に, オフに, 止める, 停止',
    re`(?:${TIMER}|ジョブ|${JOB})[^をにの]{0,6}$`,
  ),
  sense(
    'cancel',
    'キャンセル, 中止, 打ち切-る, 打ち切り, 取り消-す, 取り消し, 取りやめる, 取り下げる, 強制終了, キル, アボート, cancel, kill, abort, terminate',
  ),
  sense(
    'cancel',
    STOP,
    re`${RUNNER}|(?:${WORK}|それ|これ|そっち|そちら|両方|全部|すべて|ほう|方)(?:[はをも]|とも)|^(?:すぐに?|今すぐ|いったん|一旦|ここで|もう|ほな|では|じゃあ?|、)*$`,
  ),

  sense('message', 'エスカレーション, エスカレート, エスカレ, escalate'),
  sense('message', TELL, re`(?:${PEER}|${WORKER}|${JOB}|ジョブ|${SLUG})${TO}|${PEER} ?と(?!の|い)`),
  sense(
    'message',
    '入れる, かける, 出-す, 投げる, 飛ば-す, 取-る',
    re`(?:${PEER}|${WORKER}|${JOB})${TO}.*(?:連絡|一報|報告|声|メッセージ|確認|質問|催促|ping|dm)`,
  ),
  sense('instruct', `${ENTRUST}, 出-す`, re`(?:${PEER}|${JOB}|(?:実行|作業|稼働)中の.{0,12})${TO}`),

  sense('schedule', 'リマインド, 予約, スケジュール, スケジューリング, 定期実行, remind, schedule'),
  sense(
    'schedule',
    '設定, セット, 登録, 入れる, 仕込-む, 仕掛ける, かける, 掛ける, 組-む, 追加, 作成, 作-る, 変更, ずら-す, 手配, set',
    re`^(?!.*(?:${PATH}|メモ|リスト) ?(?:に|へ)).*(?:${TIMER}|(?:${CLOCK}|${DAY}).*(?:よう|通知|確認|チェック|実行|ジョブ|で$|に$))`,
  ),
  sense('schedule', 'ように', re`${CLOCK}`),

  sense(
    'restart',
    '再投入, 再spawn, 再スポーン, respawn, 立ち上げ直-す, 立て直-す, 走らせ直-す, 投げ直-す, 起動し直-す, spawnし直-す, 回し直-す, 流し直-す, かけ直-す',
  ),
  sense(
    'restart',
    '再起動, 再実行, 再開, 再試行, リトライ, リスタート, やり直-す, restart, retry, rerun',
    re`${RUNNER}|${WORK}|^[^をは]*$`,
  ),
  sense('spawn', 'spawn, スポーン, 委譲, 委任, 移譲, ディスパッチ, デリゲート, 派遣, 外注, dispatch, delegate'),
  sense(
    'spawn',
    '起動, 立ち上げる, たちあげる, 走らせる, 走ら-す, 投入, キック, launch, kick',
    re`${RUNNER}|${WORK}|並[列行]|\d[本件つ]|^[^をは]*$`,
  ),
  sense(
    'spawn',
    '立てる, たてる, 動か-す, 回-す, まわ-す, 流-す, 開始, 始める, スタート, 実行, 稼働, 着手, 呼-ぶ, 呼び出-す, 送り出-す, 差し向ける, 放-つ, 飛ば-す, 投げる, 切り出-す, 手配, 発行, 召喚, start, run',
    re`${WORKER}|${TASK}`,
  ),
  sense(
    'spawn',
    '使-う, 用意, 追加, 増や-す, 作成, 作-る, 生成, つける, 付ける, 当てる, 充てる, 出-す, 配置, アサイン, 起こ-す',
    re`(?:${WORKER}|ジョブ) ?[をも]?(?:もう)?(?:\d[体人名つ本件])?(?:ずつ)?$`,
  ),
  sense('spawn', ENTRUST, re`(?:${WORKER}|${TASK})(?:\d[体人名つ])?${TO}`),
  sense(
    'spawn',
    '進める, 調べる, 調査, 確認, 対応, 処理, 分析, レビュー, 検証, 行-う, や-る, 実施',
    re`(?:${NEW}.{0,8}${WORKER}|サブエージェント|ワーカー|別ジョブ|バックグラウンド)(?:\d[体人名つ])?で`,
  ),

  sense(
    'write',
    '保存, セーブ, 追記, 書き込-む, 書き出-す, 書き留める, 書きとめる, 書き足-す, 書き残-す, 書き加える, 上書き, 記録, 記帳, 転記, メモ, メモ-る, ファイル化, save, append, write',
  ),
  sense('write', '控える', re`${STORE} ?(?:に|へ)`),
  sense(
    'write',
    '書-く, 残-す, まとめる, 足-す, 加える, 入れる, 載せる, 記-す, 記載, 記入, 記述, 明記, 登録, 追加, 反映, 出力, 格納, 保管, エクスポート, 置-く, 貼-る, 整理, 起こ-す, 落と-す, 吐-く, 移-す, 写-す, つける, 付ける, 刻-む, 収める, 納める, 入力, 覚える',
    re`${STORE}[^をはが、]{0,14}?(?:に|へ|として)`,
  ),
  sense(
    'write',
    '書-く, 作成, 作-る, 更新, 修正, 編集, 変更, 書き換える, 書き直-す, 直-す, 生成, 出力, 差し替える, 改訂, 追加, 残-す, アップデート, update, create',
    re`${STORE}`,
  ),
  sense(
    'edit',
    '書-く, 作成, 更新, 修正, 編集, 変更, 追加, 実装, 反映, 記述, 記載, 書き換える, 書き直-す, 置き換える, 置換, 差し替える, 削除, リファクタリング, 直-す',
    re`^(?!.*(?:以下|下記|ここ[にで]|こちらに|この場|チャット|方針|認識|発言|回答|予定))`,
  ),
];

/** Verbs that promise the user news. */
export const REPORT = items(
  '報告, 連絡, 知らせる, 伝える, 通知, 共有, 届ける, 教える, 声がけ, 声かけ, 声をかける, 声かける, 声掛け, 返事, 案内, 言-う, 送-る, 起こ-す',
);

/** Verbs that need a timer when they come with a time. */
export const REVISIT = items(
  '確認, チェック, 見る, 見に行-く, 見直-す, 確かめる, 試-す, 実行, 巡回, 集計, 取得, 配信, 投稿, 送信, 再開',
);

/** Has somebody else do any verb: ワーカーに調べさせます, 統括に見てもらいます. */
export const MADE_TO: readonly { deed: Deed; before: RegExp }[] = [
  { deed: 'instruct', before: re`(?:${PEER}|${JOB})${TO}` },
  { deed: 'spawn', before: re`${WORKER}(?:\d[体人名つ])?(?:${TO}|で|を)|${TASK}` },
];

/** Those who can be the topic of a sentence and do things themselves. */
export const ACTOR = anyOf`${PEER}, ${WORKER}, ${JOB}, ジョブ, さん, 様, 氏, 先方, 彼女?, ユーザー, チーム, ランタイム, システム, ツール, アプリ, サーバー?, スクリプト, 関数, メソッド,
  コマンド, 機能, アクション, オプション, フック, クラス, プラグイン, ボタン, [a-z]{2}(?<!\.[a-z]{2,4})`;

/** What is counted for each deed: the counter after a number, and the names that can stand in a list. */
export const COUNTED: Partial<Record<Deed, { noun: string; name: string }>> = {
  spawn: { noun: `(?:${WORKER}|ジョブ|並列)`, name: `[^、とを]{0,10}${WORKER}` },
  write: { noun: 'ファイル', name: PATH },
  message: { noun: WORKER, name: `(?:${PEER}|${JOB})` },
  schedule: { noun: TIMER, name: `${N}時(?:半|${N}分)?` },
  cancel: { noun: `(?:${WORKER}|ジョブ|${TIMER})`, name: JOB },
};
