import type { Claim } from '../claim.ts';
import { anyOf, re } from '../pattern.ts';
import { DAY, PEER } from './nouns.ts';
import { ACTOR } from './senses.ts';

/** A reason or a contrast closes a clause: the conditions and subjects inside it reach no further. */
export const CLAUSE_END = re`(?<=${anyOf`[すたるいなくうんだ](?:ので|けど|けれど|さかい),
  [すたるいだやく](?:から|が|し|んで|けん)(?=、), (?:ます|ました|です)(?:から|が|し|んで),
  (?:[しいっけせめ]た|[といお]く|[てけ]る)(?:から|けん|んで), なんで, (?<!の)ため(?=、),
  (?:ます|ました|です|でした)[ねよ]?(?=[、 ]), (?<!ま)ずに?(?=、),
  ではなく`})(?![すしねなよも]|、? ?(?:と[いはの言]|って))、? ?| ?[;—] ?|…+|\.{3,}`;

/** Ends a question or an offer. */
export const QUESTION = /(?:\?|(?:ます|です|ましょう|でしょう|ません|[よこそろ]う|[るくた])か(?:ね|な|しら|い)?)$/;

/** Labels one of several options. */
export const CHOICE = /^(?:[a-z\d]?案|選択肢|方法|パターン|例) ?[a-z\d]?:/;

/** Makes a deed wait for something. */
export const CONDITION = re`${anyOf`(?<!でし|だっ|やっ|そし|ほし)[ただ]ら,
  (?:よう|必要|希望|ok|問題|不要)(?:でし|だっ|やっ)たら, (?<!例え|たとえ|いえ|言え)[えけせてねべめれ]ば(?!い),
  (?<!それ|こと|件|そう|ほん)なら(?![なず]), 場合(?!の), 次第, 際[はに、],
  (?:とき|(?<![\d一二三四五六七八九十同])時|折)[はに、], [てで]から,
  (?:[ただ]|完了|終了|承認|確認|確定|通過|到着|受領|その)の?(?:後|あと), [るくうすむ]と(?![ぁ-ん思言伝連報]), 待って,
  その(?:とき|時), もし(?!くは), 万が?一, 段階で, 時点で, タイミングで, 暁に`}`;

/** A condition that only time meets: 9時になったら. */
export const CLOCK_CONDITION = /(?:[時半分日朝方]になっ|になりまし|経っ|たっ|分し|時間し|らいし|ほどし|かりし)たら/;

/** Waits for some work to end. */
export const COMPLETION = re`${anyOf`終わ, おわ, 済, 完了, 終了, 完成, でき, 出, 届, [分わ]か, 判明, 揃, そろ, まとま,
  上が, あが, 返, 戻, 来, 入, 取れ`}.{0,4}(?:[ただ]ら|次第)
  |(?:完了|終了)[後時]|後ほど|のちほど|追って|(?:後|あと)で|随時`;

/** Marks a condition that is the user's to meet, or may never be met. */
export const USERS_MOVE =
  /いただ[けい]|頂[けい]|くれ[たれ]|もらえ|くださ|よければ|よろしければ|必要|ご希望|場合|もし|万が?一/;

/** Puts a deed off. */
export const LATER = re`${anyOf`後ほど, のちほど, あとで, 後で, 後日, いずれ(?!も), そのうち, 将来,
  次回(?!の|から|以降|も|に), 追って, 最終的に`}|${DAY}(?:以降|中)?(?:に|は|、|また|改めて)`;

/** Tells what is done in general. */
export const HABIT = re`${anyOf`いつも(?!の|どおり|通り), 普段, ふだん, 通常(?!の|どおり|通り), 毎回, 常に, 基本的に,
  原則, たびに, 度に, 自動(?:で|的に), 勝手に, 一般的?に, デフォルトで, 今後は, 次からは, これからは, 例えば, たとえば,
  (?:法|仕様|仕組み|ルール|方式|規則|設計)(?:では|上)`}`;

/** Lets something go on. */
export const LEFT_AS_IS = /このまま|そのまま|引き続き/;

/** What is said or arranged, which does not tell when or by whom: 終わったら知らせるよう頼む. */
export const CONTENT = re`^.*(?:よう(?!なら|でし|であ)|という|っていう|旨|[たいだてねよ§]と(?!、|き)
  |[るたいだてねよ§]って|[るたいうなだ](?:こと|ごど|件|点|の[はを、])|か(?:どうか|を)|[るぶく]$)`;

/** A subject other than the speaker, unless a later verb or adjective has used it up. */
export const SUBJECT = re`(?<!私|わたし|わたくし|あたし|僕|ぼく|俺|おれ|おら|自分|こちら|こっち|うち|わし|拙者|ワイ
  |当方|[すただるい])が(?![っらりるれ])
  (?![^をにへで]*[いたなるだくりきしえずて](?:[、一-龠ァ-ー]|の|と|か|よう|ら)|.*(?:れば|次第))
    |(?:さん|様|先方)(?:側|の方)?で`;

/** A topic that is the one who acts, as it has an object of its own. */
export const TOPIC = re`${ACTOR} ?(?:は|って)(?!もう|すでに|既に|[^を、]{1,8}て、).*を
  |(?:さん|様|氏|先方|${PEER}) ?は.*[にへ]`;

const DATES: [Claim['dated'], RegExp][] = [
  ['earlier', /今朝|昨[日夜晩]|先[日週月]|以前|前回|午前中|[間日]前に/],
  [
    'now',
    re`たった今|ただいま|今(?![朝日週月夜回後もの])|(?<![てでざいらゃ])いま(?![すしせも])|新[たし規]|代わりに|追加で
      |改めて|もう\d`,
  ],
  ['already', /先ほど|さきほど|先程|さっき|すでに|既に|もう|これまで|引き続き|まだ|現在/],
];

/** When some words date a deed to; the first row that fits is taken. */
export function dateOf(words: string): Claim['dated'] {
  return DATES.find(([, date]) => date.test(words))?.[0];
}

/** A verb that describes a noun and takes its particle along: in 統括に聞いた話を共有します nobody writes to 統括. */
export const RELATIVE =
  /(?:に|から|で)[一-龠ァ-ー]{1,4}[ぁ-ん]{0,4}[ただる](?=(?![旨件事点])[一-龠ァ-ー]|の[はがも]|とおり|ほど|べき|かどうか|ほう)/g;
