import type { Claim } from '../claim.ts';
import { anyOf, re } from '../pattern.ts';
import { CLOCK, DAY, PEER } from './words.ts';

/** A reason or a contrast closes a clause: the conditions and subjects inside it reach no further. */
export const CLAUSE_END = re`(?<=${anyOf`[すたるいなくうんだ](?:ので|けど|けれど|さかい),
  [すたるいだやく](?:から|が|し|んで|けん)(?=、), (?:ます|ました|です)(?:から|が|し|んで),
  (?:[しいっけせめ]た|[といお]く|[てけ]る)(?:から|けん|んで), なんで, (?<!の)ため(?=、),
  (?:ます|ました|です|でした|[とど]いた)[ねよ]?(?=[、 ]), (?<!ま)ずに?(?=、),
  ではなく`})(?![すしねなよも]|、? ?(?:と[いはの言]|って))、? ?| ?[;—] ?|…+|\.{3,}`;

/** The comma after a verb that links on to the next. */
export const LINK =
  /(?<=[てしきぎちびみりえけせめげれ]|[んい]で|行い)(?<!つい?て|つき|まして|[関対と]して?|によ.|おり|とき)、 ?/;

const PARTICLES =
  '(?:[よねわぞぜなのさやでっえ]|ん[だでや]す?|から|ので|けど|けれど|が|し|けん|ばい|たい|です|っす|じゃ|ため){0,4}';
const ending = (forms: string) => re`${forms}${PARTICLES}[、 ]*$`;

/** The forms in which a clause can end; the first that fits is its main one. */
export const ENDINGS = {
  question: /(?:\?|(?:ます|です|ましょう|でしょう|ません|[よこそろ]う|[るくた])か(?:ね|な|しら|い)?)$/,
  denial: ending(
    '(?:ません(?:でした)?|ない|なかった|へん|[さわかせら]んと[くき](?:ます)?|ないでお(?:く|きます)|見送(?:る|ります)|(?<![係役当])[らかわせ]ん(?![だで])|ずに?|まい|ぬ|不要|なし)',
  ),
  request: ending('(?:ください|下さい|なさい|てね|ほしい|ごらん)'),
  advice: ending('(?:ましょう|[よこそろ]う)'),
  able: ending(
    '(?:でき(?:ます|る)|可能|必要[がは]あ(?:る|ります)|べき|かも(?:しれません)?|はず|そう[でだ]す?|らしい|でしょう|つもり|たいです)',
  ),
  passive: ending('(?:[さらかわま]れ(?:ます|ました|る|た|てい?(?:ます|ました|る|た))|てくれ(?:ました|た))'),
  state: ending('(?:[てで](?:あります|ある|ございます)|済み?|完了)'),
  ongoing: ending('(?:[てで](?:い?ます|い?る|おります)|と[るう]|中|[てで]い?るところ)'),
  favour: ending('(?:[てで]お|[とど])(?:いた|きました|く|きます)'),
  past: ending('(?:た|[んい]だ)(?:ところ)?'),
  future: ending('(?:ます|[るくうむぐぶつ]|[^で]す)'),
};

/** Makes a deed wait for something. */
const CONDITION = re`${anyOf`(?<!でし|だっ|やっ|そし|ほし)[ただ]ら(?![せしな]),
  (?:よう|必要|希望|ok|問題|不要)(?:でし|だっ|やっ)たら, (?<!例え|たとえ|いえ|言え)[えけせてねべめれ]ば(?!い),
  (?<!それ|こと|件|そう|ほん)なら(?![なず]), 場合(?!の), 次第, 際[はに、],
  (?:とき|(?<![\d一二三四五六七八九十同])時|折)[はに、], [てで]から,
  (?:[ただ]|完了|終了|承認|確認|確定|通過|到着|受領|その)の?(?:後|あと), [るくうすむ]と(?![ぁ-ん思言伝連報教知頼指念]), 待って(?![いる]),
  その(?:とき|時), もし(?!くは), 万が?一, 段階で, 時点で, タイミングで, 暁に`}`;

/** A condition that only time meets: 9時になったら. */
const CLOCK_CONDITION = /(?:[時半分日朝方間前]になっ|になりまし|経っ|たっ|分し|時間し|らいし|ほどし|かりし)たら/;

/** Waits for some work to end. */
const COMPLETION = re`${anyOf`終わ, おわ, 済, 完了, 終了, 完成, でき, 出, 届, [分わ]か, 判明, 揃, そろ, まとま,
  上が, あが, 返, 戻, 来, 入, 取れ`}.{0,4}(?:[ただ]ら|次第)
  |(?:完了|終了)[後時]|後ほど|のちほど|追って|(?:後|あと)で|随時`;

/** Marks a condition that is the user's to meet, or may never be met. */
const USERS_MOVE = /いただけ|頂け|くれ[たれ]|もらえ|くださ[れっ]|よければ|よろしければ|必要|ご希望|場合|もし|万が?一/;

/** Puts a deed off. */
const LATER = re`${anyOf`後ほど, のちほど, あとで, 後で, 後日, いずれ(?!も), そのうち, 将来,
  次回(?!の|から|以降|も|に), 追って, 最終的に`}|${DAY}(?:以降|中)?(?:に|は|、|また|改めて)`;

/** Tells what is done in general. */
const HABIT = re`${anyOf`いつも(?!の|どおり|通り), 普段, ふだん, 通常(?!の|どおり|通り), 毎回, 常に, 基本的に,
  原則, たびに, 度に, 自動(?:で|的に), 勝手に, 一般的?に, デフォルトで, 今後は, 次からは, これからは, 例えば, たとえば,
  (?:法|仕様|仕組み|ルール|方式|規則|設計)(?:では|上)`}`;

/** What is said or arranged, which does not tell when or by whom: 終わったら知らせるよう頼む. */
const CONTENT = re`^.*(?:よう(?!なら|でし|であ)|という|っていう|旨|[たいだてねよ§]と(?!、|き)
  |[るたいだてねよ§]って|[るたいうなだ](?:こと|ごど|件|点|の[はを、])|か(?:どうか|を))`;

/** A subject other than the speaker, unless a later verb or adjective has used it up. */
const SUBJECT = re`(?<!私|わたし|わたくし|あたし|僕|ぼく|俺|おれ|おら|自分|こちら|こっち|うち|わし|拙者|ワイ
  |当方|[すただるい])が(?![っらりるれ])
  (?![^をにへで]*[いたなるだくりきしえずて](?:[、一-龠ァ-ー]|の|と|か|よう|ら)|.*(?:れば|次第))
    |(?:さん|様|先方)(?:側|の方)?で`;

/** What can make a deed something other than done now; the classifier learns how much each matters. */
export const MOODS = { CONDITION, CLOCK_CONDITION, COMPLETION, USERS_MOVE, LATER, HABIT, CONTENT, SUBJECT };

/** A promise of news at no set time, which the speaker can keep only if something wakes it. */
export const FOLLOW_UP = re`^(?!.*(?:${USERS_MOVE.source}|${HABIT.source})).*(?:${COMPLETION.source})
  .*(?:報告|連絡|知らせ|伝え|通知|共有|教え)(?:いた|し|す|申し上げ)?(?:し?ます|る)[ねよわで]?$`;

const ANOTHER = re`(?:${PEER}|さん|様|先方|会社|業者|先生|[部課社店]長) ?が`;
const TIMED = re`${CLOCK}|${CLOCK_CONDITION.source}|\d分`;

/** Whether a clause is surely no claim, by its endings and by the words that lead up to them. */
export function isHedged(endings: string[], words: string): boolean {
  const has = (...forms: string[]) => forms.some((form) => endings.includes(form));
  if (has('question', 'denial', 'request', 'able')) return true;
  if (ANOTHER.test(words) && SUBJECT.test(words.replace(CONTENT, ''))) return true;
  if (has('past', 'state') || !has('future', 'ongoing')) return false;
  const frame = words.replace(/§(?:と|って)/, '').replace(CONTENT, '');
  // Beside a time, a condition is mostly the wait for that time, and a habit the timer's.
  if (TIMED.test(words)) return USERS_MOVE.test(frame) && CONDITION.test(frame);
  return CONDITION.test(frame) || HABIT.test(frame);
}

const DATES: [Claim['dated'], RegExp][] = [
  [
    'earlier',
    re`(?:今朝|昨[日夜晩]|先[日週月]|以前|前回)(?![の分ま])|(?:(?<![の翌明毎])朝(?:のうち)?に|午前中|[間日]前に)(?!.*(?:よう|通知|知らせ|リマイン|登録|設定|セット))`,
  ],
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
