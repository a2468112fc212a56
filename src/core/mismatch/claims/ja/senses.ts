import { JOB, QUOTE } from '../claim.ts';
import { anyOf, items, PATH, re } from '../pattern.ts';
import { sense, type Meaning, type Sense } from '../sense.ts';
import { CLOCK, DAY, HEADS, PEER, SLUG, STORE, TASK, TIMER, WORK, WORKER } from './nouns.ts';
import { PARTICLES } from './verbs.ts';

const POLITELY = String.raw`(?:さん|はん|殿|どの|くん|君|ちゃん|様|たち|達|側|の方|のほう|の耳|宛て?|それぞれ|全員|両方|${HEADS}|\([^)]*\)| )*`;
const TO = `${POLITELY}(?:に|へ)(?!よ[るりっ]|つい|関し|とっ|比べ|な[るりっ])`;
// A noun that only owns another, as in ワーカーの結果, is not what the verb acts on.
const RUNNER = `(?:${WORKER}|${TASK}|${SLUG})(?! ?(?:の(?![起投方ほ])|が|から|実行の|関連|機能|クライアント))`;
const NEW = anyOf`別の?, 新し[いく], 新規, 新たに?, 専[用任門], もう\d, ${HEADS}`;
const WHEN = `(?:${CLOCK}|${DAY})`;
const AGAIN = /もう(?:一|1|いっ)[度回ぺ]|もっ(?:かい|ぺん)|再度|改めて|あらためて|[2二](?:回|度)目|テイク2|再び/;
const ALONE = '^[^をは]*$';

const STOP = `止める, とめる, 停止, 終了, 中断, 落と-す, 終わらせる, やめる, 畳-む, たた-む, 引き上げる, 引き揚げる,
  切り上げる, 殺-す, 破棄, ストップ, ストップをかける, 解散, 撤収, 撤退, 呼び戻-す, 引っ込める, おしまいに, 終わりに,
  お開きに, ここまでに, ここまでと, ストップかける, 下ろ-す, 降ろ-す, 休ませる, 帰-す, 店じまいに, 閉じる, stop`;
const TELL = `伝える, 連絡, 報告, 通知, 通報, 共有, 知らせる, 送-る, 送信, 送付, 転送, 伝達, 伝言, 相談, 確認,
  問い合わせる, 照会, 聞-く, 尋ねる, 質問, 上げる, あげる, 言-う, 話-す, 返信, 返事, 回答, 返-す, 申し送-る, 申し送り,
  申し伝える, 催促, 周知, 打診, 連携, 仰-ぐ, 一報, 声がけ, 声かけ, 念押し, メッセージ, メンション, リマインド, 流-す,
  届ける, 教える, ping, dm, message, notify, share`;
const ENTRUST = `任せる, まかせる, 任-す, 頼-む, 依頼, 願-う, 振-る, 割り振-る, 割り当てる, 割当, 振り分ける, 回-す,
  まわ-す, 投げる, 渡-す, 引き継-ぐ, 引き渡-す, 託-す, 委ねる, 預ける, 指示, 丸投げ, アサイン, 分担, 発注, パス,
  バトンタッチ`;
const START = `立てる, たてる, 動か-す, 回-す, まわ-す, 流-す, 開始, 始める, スタート, 実行, 稼働, 着手, 呼-ぶ,
  呼び出-す, 送り出-す, 差し向ける, 送り込-む, 放-つ, 飛ば-す, 投げる, 切り出-す, 手配, 発行, 召喚, 展開, 発進, 出動,
  始動, start, run`;

const CANCEL = [
  sense(
    'cancel',
    '解除, 削除, 消-す, 外-す, 無効化, 無効に, オフに, なしに, 無しに, 止める, 停止, 切-る',
    re`(?:${TIMER}|通知|お知らせ|ジョブ|${JOB})[^をにの]{0,6}を?$`,
  ),
  sense(
    'cancel',
    `キャンセル, キャンセルをかける, キャンセルかける, 中止, 打ち切-る, 打ち切り, 打ち切りに, 中止に, 取り消-す,
      取り消し, 取りやめる, 取り止める, 取りやめと, 取りやめに, 中止と, 取り下げる, 強制終了, キル, アボート, cancel,
      kill, abort, terminate`,
  ),
  sense('cancel', STOP, re`${RUNNER}`),
  sense('halt', STOP, /^(?!.*(?:説明|話|報告|回答|以上|今日|本日|るの))/),
  sense('halt', '消-す, 切-る, 捨てる, 潰-す, 片付ける', /(?:やつ|ほう|方|の)[はをも]|^$/),
];

const MESSAGE = [
  sense('message', 'エスカレーション, エスカレート, エスカレ, escalate'),
  sense('message', '送-る, 送信, 入れる, 飛ば-す', /^[^にへ]*(?:メッセージ|dm)を?$/),
  sense('message', '仰-ぐ, 求める', re`${PEER} ?の`),
  sense('spawn', `${ENTRUST}, 送-る, 流-す, 聞-く`, re`${NEW}[^、]{0,10}${WORKER}${TO}`),
  sense('message', TELL, re`(?:${PEER}|${WORKER}|${JOB}|ジョブ|${SLUG})${TO}|${PEER} ?と(?!の|い)`),
  sense(
    'message',
    '入れる, かける, 掛ける, 出-す, 投げる, 飛ば-す, 取-る',
    re`(?:${PEER}|${WORKER}|${JOB})${TO}.*(?:連絡|一報|報告|声|メッセージ|メンション|確認|質問|催促|ping|dm)`,
  ),
  sense('instruct', ENTRUST, re`(?:${PEER}|${JOB}|(?:中の|てい?る).{0,12}${WORKER}?)${TO}`),
];

const SCHEDULE = [
  sense('schedule', 'リマインド', /^(?!念のため|改めて|一応)/),
  sense('schedule', '予約, スケジュール, スケジューリング, 定期実行, remind, schedule'),
  sense(
    'schedule',
    `設定, セット, 登録, 入れる, 仕込-む, 仕掛ける, かける, 掛ける, 組-む, 追加, 作成, 作-る, 変更, 変える, ずら-す,
      早める, 手配, 押さえる, 仕込み, スタート, 有効に, オンに, set`,
    re`^(?!.*(?:${PATH}|メモ|リスト) ?(?:に|へ)).*(?:${TIMER}
      |${WHEN}.*(?:よう|通知|知らせ|確認|チェック|実行|ジョブ|で$|に$))`,
  ),
  sense('schedule', 'ように', re`${CLOCK}|${TIMER}|${DAY}.*(?:通知|知らせ|鳴)`),
];

const SPAWN = [
  sense(
    'restart',
    '再投入, 再spawn, 再スポーン, respawn, 立ち上げ直-す, 走らせ直-す, 投げ直-す, 起動し直-す, spawnし直-す',
  ),
  sense('restart', '再起動, 再実行, 再開, リスタート, restart', re`${RUNNER}`),
  sense(
    'retry',
    `再起動, 再実行, 再開, 再試行, 再挑戦, 再スタート, リトライ, リラン, リスタート, やり直-す, 立て直-す, 回し直-す,
      流し直-す, かけ直-す, 出し直-す, 動かし直-す, 頼み直-す, 復活, restart, retry, rerun`,
  ),
  sense('spawn', 'spawn, スポーン, 委譲, 委任, 移譲, ディスパッチ, デリゲート, 派遣, 外注, dispatch, delegate'),
  sense(
    'spawn',
    '起動, 立ち上げる, たちあげる, 走らせる, 走ら-す, 投入, キック, launch, kick',
    re`${RUNNER}|${WORK}|並[列行]|\d[本件つ]|${ALONE}`,
  ),
  sense('spawn', START, re`${RUNNER}(?!で)|(?:${TASK}|サブエージェント|ワーカー|${NEW}.{0,8}${WORKER})で`),
  sense('retry', `${START}, 走らせる, や-る, かける, 頼-む`, AGAIN),
  sense(
    'spawn',
    `使-う, 用意, 追加, 増や-す, 作成, 作-る, 生成, つける, 付ける, 当てる, 出-す, 配置, アサイン, 起こ-す, 送-る,
      入れる`,
    re`(?:${WORKER}|ジョブ) ?[をも]?(?:もう|新しく|新たに|別に)?(?:\d[体匹人名つ本件])?(?:ずつ)?$`,
  ),
  sense('spawn', ENTRUST, re`(?:${WORKER}|${TASK})${TO}`),
  sense(
    'spawn',
    '進める, 調べる, 調査, 探索, 確認, 対応, 処理, 分析, レビュー, 検証, 行-う, や-る, 実施',
    re`(?:${NEW}.{0,8}${WORKER}|(?<!単一)エージェント|ワーカー|別ジョブ|バックグラウンド|裏)(?:${HEADS})?で`,
  ),
];

const WRITE = [
  sense(
    'write',
    `保存, セーブ, 追記, 書き込-む, 書込, 書き出-す, 書き留める, 書きとめる, 書き足-す, 書き残-す, 書き加える, 上書き,
      記録, 記帳, 転記, メモ, メモ-る, ファイル化, save, append, write`,
    /^(?!.*(?:冷[凍蔵]|常温|容器|(?:最[高低多大]|\d[%度円人件倍台]|突破|更新)を$))/,
  ),
  sense(
    'write',
    `書-く, 残-す, まとめる, 足-す, 加える, 入れる, 載せる, 記-す, 記載, 記入, 記述, 明記, 登録, 追加, 反映, 出力,
      格納, 保管, エクスポート, 置-く, 貼-る, 整理, 起こ-す, 落と-す, 吐-く, 移-す, 写-す, つける, 付ける, 刻-む,
      収める, 納める, 入力, 覚える, 控える, 取-る`,
    re`${STORE}[^をはが、]{0,14}?(?:に|へ|として)`,
  ),
  sense(
    'write',
    `書-く, 作成, 作-る, 更新, 修正, 編集, 変更, 書き換える, 書き直-す, 直-す, 生成, 出力, 差し替える, 改訂, 改める,
      整える, 手直し, 仕上げる, こしらえる, 用意, 書ける, 追加, 残-す, 納品, アップデート, update, create`,
    re`^(?!.*(?:以下の(?!\d)|下記)).*${STORE}`,
  ),
  sense('write', '消-す, 削除, 外-す, 削-る', re`${STORE} ?から`),
  sense('write', 'ファイルに, メモに, 文書に'),
  sense(
    'edit',
    `書-く, 作成, 更新, 修正, 編集, 変更, 追加, 実装, 定義, 反映, 記述, 記載, 書き換える, 書き直-す, 置き換える, 置換,
      差し替える, 削除, リファクタリング, 直-す`,
    /^(?!.*(?:以下|下記|ここ[にで]|こちらに|この場|チャット|方針|pr ?を|コミットを|ブランチを|認識|発言|回答|予定))/,
  ),
];

/**
 * The senses of Japanese verbs; the first that fits is taken.
 * A noun takes する, a verb in る is ichidan, and a hyphen marks the ending of a godan verb.
 */
export const SENSES: readonly Sense[] = [...MESSAGE, ...SCHEDULE, ...SPAWN, ...WRITE, ...CANCEL];

/** Verbs of seeing, thinking, explaining and happening, and passives, as they stand before an ending. */
export const INERT = re`${anyOf`あ[りるっ], ござい, [てで](?:い|お)[りる]?, [てで]る, な[りるっ], 見[えるかつ]*,
  見つ..?, 見てみ, 読..?, 読み込., 調べ.?, 迷., 悩., 探., 待., 思., 考え., [分わ]か., 届., 来., 終わ., 戻[りるっ],
  [かが]か[りるっ], 出[るま]?, 入[りるっ], 残[りるっ], 載[りるっ], 動[きくい], 走[りるっ], [走動][りき][出だ]し, 止ま.,
  始ま., 落ち.?, 進[みむん], 続.., 続., 変わ., 違., 要[りる], 従., 合わせ.?, 基づ., 気[づ付]., 目を通., 開[きくい],
  比べ.?, 含.., 使., 受け.?, 受け取., 任せきり, 見送., 控え.?, 避け.?, やめ.?, 鳴[りるっ], 飛[びぶん], 立ち上が.,
  間に合., [らさわかま]れ.?, でき.?, いただ., 頂., くれ.?, 申し上げ,
  (?:確認|拝見|参照|完了|終了|失敗|成功|発生|存在|依存|該当|相当|感謝|期待|説明|紹介|案内|おすすめ|勧め|推奨|提案|検討|想定|判断|理解|把握|承知|了解|注意|注目|到着|到達|アクセス|待機|継続|保留|省略|調査|比較|検索|探索|集計|特定|発見|分析|レビュー|チェック|実行|利用|使用|対応|影響|一致)(?:いた|致)?[しす]る?`}$`;

/** What any other verb does, told by its particles alone: 助っ人に押しつけといた, notes.md にしたためました. */
export const OPEN_SENSES: readonly Meaning[] = [
  {
    deed: 'write',
    words: re`(?:${PATH}|メモ帳?|メモリ|記憶|ノート|帳[簿面]?|日誌|ファイル) ?(?:の[^、をはが]{1,8})?(?:に|へ)(?!つい
      |よ[るれ]|[はも]?あ)`,
  },
  {
    deed: 'spawn',
    words: re`${NEW}[^、]{0,10}${WORKER}${TO}|${WORKER}${POLITELY}を|(?:サブエージェント|ワーカー)${TO}
      |\d[体匹](?!の|[はが])`,
  },
  { deed: 'instruct', words: re`(?:${PEER}|${JOB}|${WORKER})${TO}` },
  { deed: 'halt', words: re`(?:ジョブ|${JOB}) ?[はを、][^がをに]{0,8}(?:[ってし]|[^ぁ-ん])$` },
  { deed: 'schedule', words: re`${WHEN}.*(?:${TIMER}|通知)(?!の|が|は)|(?:リマインダー?|タイマー|アラーム)を` },
];

/** Verbs that need no object to be a claim, once they are done on the user's behalf: 頼んどいたよ, 伝えておきました. */
export const FAVOURS: readonly Sense[] = [
  sense('instruct', '任せる, 頼-む, 依頼, 願-う, 託-す, 丸投げ, 振-る, 引き継-ぐ, 指示'),
  sense('message', '伝える, 連絡, 報告, 知らせる, 言-う, 申し送-る, 転送, 催促, 念押し'),
  sense('schedule', 'セット, 仕掛ける, 仕込-む'),
  sense(
    'write',
    '書-く, 控える, 残-す, 足-す, 更新, 反映, 登録, 追加',
    /^(?!.*(?:以下|下記|[下上]に|ここ|こちら|そのまま))/,
  ),
];

/** What having somebody do any verb means: ワーカーに調べさせます, 統括に見てもらいます. */
export const MADE_TO: readonly Meaning[] = [
  {
    deed: 'halt',
    words: re`(?:帰っ|休ん?|休ま|止め|やめ|終わ[らっ]|引き[上揚]げ|降り|切り上げ
      |(?:停止|中止|中断|撤収|解散|退場|退勤|終了)し?)$`,
  },
  { deed: 'instruct', words: re`(?:${PEER}|${JOB})${TO}` },
  {
    deed: 'spawn',
    words: re`${WORKER}(?:${TO}|${POLITELY}[でを])|${TASK}|${HEADS}|(?:者|やつ|連中|若い(?:の|衆|もん)ん?)に`,
  },
  { deed: 'retry', words: AGAIN },
  { deed: 'spawn', words: /(?:や|調べ|探|当た|あた|洗|に行|向か)$/ },
];

/** A job that is said to have set off by itself: 新しいワーカーが調べ始めました, ジョブが走り出しました. */
export const SETS_OFF = re`${anyOf`(?:${NEW}|別働|今|いま)[^、がは]{0,10}${WORKER}${POLITELY}が[^がは]{0,30}(?:始め|開始し|着手し|取り?かかり|取り掛かり|向かい|[てで]い?|[てで]くれて?い?|中で)(?:ま?す|ま?し?た|る),
  (?:${WORKER}|ジョブ)[がも、 ][^がは]{0,8}(?:(?:走り|動き)(?:出し|だし|始め)|立ち上がり|出発し)(?:まし)?た`}${PARTICLES}$`;

/** Verbs that promise the user news. */
export const REPORT = items(
  `報告, 連絡, 知らせる, 伝える, 通知, 共有, 届ける, 教える, 声がけ, 声かけ, 声をかける, 声かける, 声掛け, 返事, 案内,
    差し上げる, 言-う, 送-る, 鳴ら-す, 起こ-す, 呼-ぶ`,
);

/** Verbs that need a timer when they come with a time. */
export const REVISIT = items(
  `確認, チェック, 見る, 見に行-く, 見に来る, のぞ-く, 覗-く, 見直-す, 確かめる, 試-す, 実行, 巡回, 集計, 取得, 配信,
    投稿, 送信`,
);

/** Those who can be the topic of a sentence and do things themselves. */
export const ACTOR = anyOf`${PEER}, ${WORKER}, ${JOB}, ジョブ, さん, 様, 氏, 先方, 彼女?, ユーザー, チーム, ランタイム,
  システム, ツール, アプリ, サーバー?, スクリプト, 関数, メソッド, コマンド, 機能, アクション, オプション, フック,
  クラス, プラグイン, ボタン, ${QUOTE}, [a-z]{2}(?<!\.[a-z]{2,4})`;
